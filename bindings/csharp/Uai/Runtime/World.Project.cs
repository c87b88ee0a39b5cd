using System;
using System.Collections.Generic;
using System.Linq;

namespace Uai
{
    /// <summary>The world's age, and what its last tick did.</summary>
    public sealed class Stats
    {
        internal Stats(IReadOnlyList<Value> fields)
        {
            Ticks = (long)fields[0].Number;
            Seconds = fields[1].Number;
            Thinks = (int)fields[2].Number;
            PutOff = (int)fields[3].Number;
            SecondsThinking = fields[4].Number;
            SecondsActing = fields[5].Number;
        }

        public long Ticks { get; }
        public double Seconds { get; }
        public int Thinks { get; }
        /// <summary>The agents whose think the budget left for a later tick.</summary>
        public int PutOff { get; }
        public double SecondsThinking { get; }
        public double SecondsActing { get; }
    }

    public sealed partial class World
    {
        /// <summary>
        /// Loads the files again, or these texts. It throws if they have mistakes; else the next tick takes them.
        /// </summary>
        public void Reload(IReadOnlyDictionary<string, string>? files = null) =>
            Call("reload", Options.FilesValue(files));

        /// <summary>Applies these variants in place of the present ones, as a reload does.</summary>
        public void SetVariants(params string[] variants) => Call("set_variants", Value.FromList(variants));

        public string[] GetAIs() => Names("ais");
        public string[] GetPrefabs() => Names("prefabs");
        public string[] GetVariants() => Names("variants");
        /// <summary>Each key's type, by its name.</summary>
        public IReadOnlyDictionary<string, string> GetKeys() => Types("keys");
        public IReadOnlyDictionary<string, string> GetGlobals() => Types("globals");
        public Stats GetStats() => new Stats(Call("stats").List);

        private string[] Names(string call) => Call(call).List.Select(name => name.Text).ToArray();

        private Dictionary<string, string> Types(string call) =>
            Call(call).List.ToDictionary(key => key.List[0].Text, key => key.List[1].Text, StringComparer.Ordinal);
    }
}
