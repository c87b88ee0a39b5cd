namespace Uai.Protocol
{
    internal enum MessageKind
    {
        Load = 1, Write, Read, Finish, Tick, Call,
        Result = 16, Error, Diagnostic, Declared, Command, Event, Column, Question,
    }

    internal enum Role { Action = 1, Function, Set, Navigator }

    /// <summary>Takes the parts of a reply that no request asked for.</summary>
    internal interface INews
    {
        void Command(Command command);
        void Event(WorldEvent happened);
        void Column(string key, (Entity Entity, Value Value)[] rows);
        /// <summary>A message that was held back has failed.</summary>
        void Refused(UaiException refusal);
    }

    /// <summary>Something that the game supplies.</summary>
    internal sealed class Declaration
    {
        public Declaration(PacketReader reader)
        {
            Role = (Role)reader.Byte();
            Name = reader.Text();
            IsInstant = reader.Bool();
            Parameters = reader.List(r => r.Text());
        }

        public Role Role { get; }
        public string Name { get; }
        public bool IsInstant { get; }
        public string[] Parameters { get; }
    }
}
