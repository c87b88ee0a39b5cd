using System;
using System.Collections.Generic;
using Uai.Protocol;

namespace Uai
{
    // Writes are held back, and sent ahead of the next call that needs an answer.
    public sealed partial class World
    {
        /// <summary>Writes a key. If uai refuses the name or the type, the next tick throws.</summary>
        public void Set(Entity entity, string key, Value value) => Write(key, new[] { entity }, new[] { value });
        public void SetGlobal(string key, Value value) => Set(default, "world." + key, value);

        /// <summary>Writes one key of many entities, as <see cref="Set"/> does.</summary>
        public void Write(string key, IReadOnlyList<Entity> entities, IReadOnlyList<Value> values) =>
            Write(key, entities, values, (writer, value) => writer.Value(value));

        public void Write(string key, IReadOnlyList<Entity> entities, IReadOnlyList<double> values) =>
            Write(key, entities, values, (writer, value) => writer.Number(value));

        public void Write(string key, IReadOnlyList<Entity> entities, IReadOnlyList<Vector> values) =>
            Write(key, entities, values, (writer, value) => writer.Vector(value));

        /// <summary>Reads a key, and waits for the process. An entity that is gone gives nil, or empty text.</summary>
        public Value Get(Entity entity, string key) => Read(key, new[] { entity })[0];
        public Value GetGlobal(string key) => Get(default, "world." + key);

        /// <summary>Reads one key of many entities, with one wait.</summary>
        public IReadOnlyList<Value> Read(string key, IReadOnlyList<Entity> entities)
        {
            using (Enter())
            {
                return session.Read(key, entities).List;
            }
        }

        private void Write<T>(
            string key, IReadOnlyList<Entity> entities, IReadOnlyList<T> values, Action<PacketWriter, T> write)
        {
            if (entities.Count != values.Count)
            {
                throw new ArgumentException($"There are {values.Count} values for {entities.Count} entities.");
            }
            using (Enter())
            {
                session.Write(key, entities, values, write);
            }
        }
    }
}
