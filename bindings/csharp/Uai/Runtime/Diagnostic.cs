using Uai.Protocol;

namespace Uai
{
    /// <summary>A mistake in the definitions, or a warning about them.</summary>
    public sealed class Diagnostic
    {
        internal Diagnostic(PacketReader reader)
        {
            IsError = reader.Bool();
            File = reader.Text();
            Line = reader.Int();
            Column = reader.Int();
            Code = reader.Text();
            Message = reader.Text();
            Hint = reader.Text();
        }

        public bool IsError { get; }
        public string File { get; }
        public int Line { get; }
        public int Column { get; }
        public string Code { get; }
        public string Message { get; }
        public string Hint { get; }

        public override string ToString() => $"{File}:{Line}:{Column}: {(IsError ? "error" : "warning")}: {Message}";
    }
}
