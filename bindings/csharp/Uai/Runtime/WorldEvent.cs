using System.Collections.Generic;
using Uai.Protocol;

namespace Uai
{
    /// <summary>The numbers are the protocol's.</summary>
    public enum EventKind { Start = 1, End, ActionStart, ActionEnd, Log, Reload, Warning, State }

    /// <summary>The numbers are the protocol's.</summary>
    public enum Outcome { None, Success, Failure, Aborted }

    /// <summary>Something that an agent did, a warning, or a reload.</summary>
    public sealed class WorldEvent
    {
        internal WorldEvent(PacketReader reader)
        {
            Kind = (EventKind)reader.Byte();
            Tick = (long)reader.ULong();
            Agent = reader.Entity();
            Subject = reader.Text();
            Outcome = (Outcome)reader.Byte();
            Target = reader.Value();
            File = reader.Text();
            Line = reader.Int();
            Json = reader.Text();
        }

        public EventKind Kind { get; }
        public long Tick { get; }
        public Entity Agent { get; }
        /// <summary>The decision, the action or the state; or the text of a log, a warning or a reload.</summary>
        public string Subject { get; }
        public Outcome Outcome { get; }
        public Value Target { get; }
        public string File { get; }
        public int Line { get; }
        /// <summary>The whole event, as <c>uai run --format json</c> prints it.</summary>
        public string Json { get; }
        /// <summary>What a reload found.</summary>
        public IReadOnlyList<Diagnostic> Diagnostics { get; internal set; } = System.Array.Empty<Diagnostic>();
    }
}
