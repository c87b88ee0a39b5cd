using System;
using System.Globalization;

namespace Uai
{
    /// <summary>An agent or a plain thing. The default is nil, and one that was removed is safe to use.</summary>
    public readonly struct Entity : IEquatable<Entity>
    {
        public Entity(ulong id) => Id = id;

        public ulong Id { get; }
        public bool IsNil => Id == 0;

        public static bool operator ==(Entity a, Entity b) => a.Equals(b);
        public static bool operator !=(Entity a, Entity b) => !a.Equals(b);

        public bool Equals(Entity other) => Id == other.Id;
        public override bool Equals(object? obj) => obj is Entity other && Equals(other);
        public override int GetHashCode() => Id.GetHashCode();
        public override string ToString() => IsNil ? "nil" : "#" + Id.ToString(CultureInfo.InvariantCulture);
    }

    /// <summary>What a new entity starts with. What is left out has its default.</summary>
    public sealed class Traits
    {
        public string? Name { get; set; }
        public string? Team { get; set; }
        public Vector? Position { get; set; }
        public string[] Tags { get; set; } = Array.Empty<string>();
    }
}
