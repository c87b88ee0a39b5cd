using System;
using System.Collections.Generic;
using System.Linq;

namespace Uai
{
    /// <summary>How a world is loaded. It is read once, by <see cref="World.Load"/>.</summary>
    public sealed class Options
    {
        private static readonly string[] EventNames =
            { "start", "end", "action_start", "action_end", "log", "reload", "warning", "state" };

        /// <summary>The uai program: a path, or a name on the PATH.</summary>
        public string Program { get; set; } = "uai";
        /// <summary>
        /// How long the program may take to answer. After that it is ended, and the call throws. It may be
        /// <see cref="System.Threading.Timeout.InfiniteTimeSpan"/>.
        /// </summary>
        public TimeSpan Timeout { get; set; } = TimeSpan.FromSeconds(30);
        /// <summary>Texts by their relative paths, to load in place of files on disk.</summary>
        public IReadOnlyDictionary<string, string>? Files { get; set; }
        public string[] Variants { get; set; } = Array.Empty<string>();
        /// <summary>Reloads after each save.</summary>
        public bool Watch { get; set; }
        /// <summary>Serves the inspector at this host:port. Empty text is any loopback port.</summary>
        public string? Inspector { get; set; }
        /// <summary>
        /// The kinds that <see cref="World.Happened"/> gets. Warnings that nothing gets go to standard error.
        /// </summary>
        public EventKind[] Events { get; set; } = { EventKind.Log, EventKind.Reload, EventKind.Warning };
        /// <summary>The keys that <see cref="World.KeyChanged"/> reports. A global is world.NAME.</summary>
        public string[] Keys { get; set; } = Array.Empty<string>();
        public ulong Seed { get; set; } = 1;
        /// <summary>Makes x,z the ground, as in Unity and Godot's 3D.</summary>
        public bool YUp { get; set; }
        /// <summary>The time that a tick may spend thinking.</summary>
        public TimeSpan? Budget { get; set; }
        /// <summary>The threads that think. A game with callbacks can have only one.</summary>
        public int? Workers { get; set; }
        /// <summary>The most bytes of state that the world may hold.</summary>
        public long? StateLimit { get; set; }

        internal static Value FilesValue(IReadOnlyDictionary<string, string>? files) =>
            files?.SelectMany(file => new Value[] { file.Key, file.Value }).ToArray();

        internal IEnumerable<(string Name, Value Value)> Settings() => new (string, Value)[]
        {
            ("files", FilesValue(Files)),
            ("variants", Value.FromList(Variants)),
            ("watch", Watch),
            ("inspector", Inspector),
            ("events", Value.FromList(
                Events.Union(new[] { EventKind.Warning }).Select(kind => EventNames[kind - EventKind.Start]))),
            ("keys", Value.FromList(Keys)),
            ("seed", Value.FromHandle(Seed)),
            ("y_up", YUp),
            ("budget", Budget ?? Value.Nil),
            ("workers", Workers ?? Value.Nil),
            ("state_limit", StateLimit ?? Value.Nil),
        };
    }
}
