using System;
using System.Text;

namespace Uai.Protocol
{
    /// <summary>Builds a packet, after its length. A message counts only once it has ended.</summary>
    internal sealed class PacketWriter
    {
        private const int LengthSize = 4;
        // The protocol's limit, which also stops a list that holds itself.
        private const int MaxDepth = 8;

        private byte[] bytes = new byte[4096];
        private int at = LengthSize;
        private int ended = LengthSize;

        public int Messages { get; private set; }

        public void Begin(MessageKind kind)
        {
            at = ended;
            Byte((byte)kind);
            Int(0);
        }

        public void End()
        {
            int fields = ended + 1 + LengthSize;
            Put(fields - LengthSize, (uint)(at - fields));
            ended = at;
            Messages++;
        }

        /// <summary>Gives the packet, which is good until the next message begins.</summary>
        public ArraySegment<byte> Take()
        {
            Put(0, (uint)(ended - LengthSize));
            var packet = new ArraySegment<byte>(bytes, 0, ended);
            ended = LengthSize;
            Messages = 0;
            return packet;
        }

        public void Byte(byte value)
        {
            int start = Reserve(1);
            bytes[start] = value;
        }

        public void ULong(ulong value)
        {
            int start = Reserve(8);
            Put(start, (uint)value);
            Put(start + 4, (uint)(value >> 32));
        }

        public void Bool(bool value) => Byte(value ? (byte)1 : (byte)0);
        public void Int(int value) => Put(Reserve(4), (uint)value);
        public void Double(double value) => ULong((ulong)BitConverter.DoubleToInt64Bits(value));
        public void Text(string text) => Bytes(Encoding.UTF8.GetBytes(text));

        // Columns call these two, since a Value is large to copy.
        public void Number(double number)
        {
            Byte((byte)ValueKind.Number);
            Double(number);
        }

        public void Vector(Vector vector)
        {
            Byte((byte)ValueKind.Vector);
            Coordinates(vector);
        }

        public void Value(Value value, int depth = 0)
        {
            Byte((byte)value.Kind);
            switch (value.Kind)
            {
                case ValueKind.Bool: Bool(value.Bool); break;
                case ValueKind.Number: Double(value.Number); break;
                case ValueKind.Text: Text(value.Text); break;
                case ValueKind.Entity: ULong(value.Entity.Id); break;
                case ValueKind.Handle: ULong(value.Handle); break;
                case ValueKind.Bytes: Bytes(value.Bytes); break;
                case ValueKind.Vector: Coordinates(value.Vector); break;
                case ValueKind.List when depth == MaxDepth:
                    throw new ArgumentException($"Lists nest more than {MaxDepth} deep.");
                case ValueKind.List:
                    Int(value.List.Count);
                    foreach (Value item in value.List)
                    {
                        Value(item, depth + 1);
                    }
                    break;
            }
        }

        private void Coordinates(Vector vector)
        {
            Double(vector.X);
            Double(vector.Y);
            Double(vector.Z);
        }

        private void Bytes(byte[] value)
        {
            Int(value.Length);
            int start = Reserve(value.Length);
            value.CopyTo(bytes, start);
        }

        private int Reserve(int size)
        {
            if (size > bytes.Length - at)
            {
                Array.Resize(ref bytes, Math.Max(checked(at + size), 2 * bytes.Length));
            }
            at += size;
            return at - size;
        }

        private void Put(int start, uint value)
        {
            byte[] into = bytes;
            into[start] = (byte)value;
            into[start + 1] = (byte)(value >> 8);
            into[start + 2] = (byte)(value >> 16);
            into[start + 3] = (byte)(value >> 24);
        }
    }
}
