using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

namespace Uai
{
    /// <summary>What a value holds. The numbers are the protocol's tags.</summary>
    public enum ValueKind { Nil, Bool, Number, Text, Vector, Entity, List, Handle, Bytes }

    /// <summary>
    /// A key's value, an argument or a result. The default is nil. Reading it as another kind throws
    /// <see cref="InvalidCastException"/>, except that nil is also no entity and an empty list.
    /// </summary>
    public readonly struct Value
    {
        // The kinds share fields, so that only text and lists allocate.
        private readonly Vector numbers;
        private readonly ulong bits;
        private readonly object? reference;

        private Value(ValueKind kind, Vector numbers = default, ulong bits = 0, object? reference = null)
        {
            Kind = kind;
            this.numbers = numbers;
            this.bits = bits;
            this.reference = reference;
        }

        public static Value Nil => default;

        public ValueKind Kind { get; }
        public bool IsNil => Kind == ValueKind.Nil;
        public bool Bool => As(ValueKind.Bool).bits != 0;
        /// <summary>An int or a float, a duration in seconds, or a color as 0xRRGGBBAA.</summary>
        public double Number => As(ValueKind.Number).numbers.X;
        /// <summary>A string, or the name of an enum's value, a query, a tree or a row.</summary>
        public string Text => (string)As(ValueKind.Text).reference!;
        public Vector Vector => As(ValueKind.Vector).numbers;
        public Entity Entity => IsNil ? default : new Entity(As(ValueKind.Entity).bits);
        public IReadOnlyList<Value> List => IsNil ? Array.Empty<Value>() : (Value[])As(ValueKind.List).reference!;
        /// <summary>What a key of type object holds: a number of the game's own.</summary>
        public ulong Handle => As(ValueKind.Handle).bits;
        internal byte[] Bytes => (byte[])As(ValueKind.Bytes).reference!;

        public static implicit operator Value(bool value) => new Value(ValueKind.Bool, bits: value ? 1UL : 0UL);
        public static implicit operator Value(double value) => new Value(ValueKind.Number, new Vector(value, 0));
        public static implicit operator Value(TimeSpan value) => value.TotalSeconds;
        public static implicit operator Value(Vector value) => new Value(ValueKind.Vector, value);

        public static implicit operator Value(string? value) =>
            value == null ? Nil : new Value(ValueKind.Text, reference: value);

        public static implicit operator Value(Entity value) =>
            value.IsNil ? Nil : new Value(ValueKind.Entity, bits: value.Id);

        public static implicit operator Value(Value[]? items) =>
            items == null ? Nil : new Value(ValueKind.List, reference: items);

        public static Value FromHandle(ulong handle) => new Value(ValueKind.Handle, bits: handle);
        public static Value FromList(IEnumerable<Entity> items) => items.Select(item => (Value)item).ToArray();
        public static Value FromList(IEnumerable<Vector> items) => items.Select(item => (Value)item).ToArray();
        public static Value FromList(IEnumerable<double> items) => items.Select(item => (Value)item).ToArray();
        public static Value FromList(IEnumerable<string> items) => items.Select(item => (Value)item).ToArray();
        internal static Value FromBytes(byte[] bytes) => new Value(ValueKind.Bytes, reference: bytes);

        public override string ToString() => Kind switch
        {
            ValueKind.Nil => "nil",
            ValueKind.Bool => Bool ? "true" : "false",
            ValueKind.Number => Number.ToString("R", CultureInfo.InvariantCulture),
            ValueKind.Text => Text,
            ValueKind.Vector => Vector.ToString(),
            ValueKind.Entity => Entity.ToString(),
            ValueKind.List => "[" + string.Join(", ", List) + "]",
            ValueKind.Handle => "object " + Handle.ToString(CultureInfo.InvariantCulture),
            _ => "bytes",
        };

        private Value As(ValueKind kind) =>
            Kind == kind ? this : throw new InvalidCastException($"The value {this} is of kind {Kind}, not {kind}.");
    }
}
