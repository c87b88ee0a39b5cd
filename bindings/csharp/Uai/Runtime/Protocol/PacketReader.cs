using System;
using System.IO;
using System.Text;

namespace Uai.Protocol
{
    /// <summary>Reads a packet's messages. Bytes that make no sense throw <see cref="InvalidDataException"/>.</summary>
    internal sealed class PacketReader
    {
        private const int MaxDepth = 8;

        private readonly byte[] bytes;
        private readonly int packetEnd;
        private int at;
        private int messageEnd;

        public PacketReader(ArraySegment<byte> packet)
        {
            bytes = packet.Array;
            messageEnd = packet.Offset;
            packetEnd = packet.Offset + packet.Count;
        }

        public MessageKind Kind { get; private set; }

        /// <summary>Goes to the next message, past any fields that a later uai has added.</summary>
        public bool Next()
        {
            at = messageEnd;
            if (at == packetEnd)
            {
                return false;
            }
            messageEnd = packetEnd;
            Kind = (MessageKind)Byte();
            int size = Count();
            messageEnd = at + size;
            return true;
        }

        public byte Byte() => bytes[Skip(1)];
        public bool Bool() => Byte() != 0;
        public int Int() => (int)Get(4);
        public ulong ULong() => Get(8);
        public double Double() => BitConverter.Int64BitsToDouble((long)ULong());
        public Entity Entity() => new Entity(ULong());
        public Value Value() => Value(0);
        public Value[] Values() => List(reader => reader.Value());

        public string Text()
        {
            int size = Count();
            return Encoding.UTF8.GetString(bytes, Skip(size), size);
        }

        public T[] List<T>(Func<PacketReader, T> read)
        {
            var items = new T[Count()];
            for (int i = 0; i < items.Length; i++)
            {
                items[i] = read(this);
            }
            return items;
        }

        private Value Value(int depth) => (ValueKind)Byte() switch
        {
            ValueKind.Nil => Uai.Value.Nil,
            ValueKind.Bool => (Value)Bool(),
            ValueKind.Number => (Value)Double(),
            ValueKind.Text => (Value)Text(),
            ValueKind.Vector => (Value)new Vector(Double(), Double(), Double()),
            ValueKind.Entity => (Value)Entity(),
            ValueKind.List when depth < MaxDepth => Items(depth + 1),
            ValueKind.Handle => Uai.Value.FromHandle(ULong()),
            ValueKind.Bytes => Uai.Value.FromBytes(List(reader => reader.Byte())),
            _ => throw new InvalidDataException("a value has an unknown tag, or nests too deep"),
        };

        // Apart from Value, whose every call would otherwise allocate for the closure.
        private Value Items(int depth) => List(reader => reader.Value(depth));

        // Whatever is counted takes at least a byte, so a false count cannot claim much memory.
        private int Count()
        {
            ulong count = Get(4);
            return count <= (ulong)(messageEnd - at)
                ? (int)count
                : throw new InvalidDataException("a count is too great");
        }

        private ulong Get(int size)
        {
            int start = Skip(size);
            ulong value = 0;
            for (int i = 0; i < size; i++)
            {
                value |= (ulong)bytes[start + i] << (8 * i);
            }
            return value;
        }

        private int Skip(int size)
        {
            if (size > messageEnd - at)
            {
                throw new InvalidDataException("a message is cut off");
            }
            at += size;
            return at - size;
        }
    }
}
