using System;
using System.Collections.Generic;
using System.Linq;

namespace Uai
{
    public enum ErrorKind
    {
        /// <summary>The program could not start, ended, or stopped answering. The world is lost.</summary>
        Disconnected,
        /// <summary>Bytes that are not the protocol's.</summary>
        Malformed,
        /// <summary>An unknown name, a wrong type, or a file that cannot be read.</summary>
        Refused,
        /// <summary>The definitions have mistakes.</summary>
        Invalid,
        /// <summary>A call from a second thread, or from a callback.</summary>
        Busy,
        /// <summary>A bug in uai. The world is lost.</summary>
        Bug = 6,
    }

    public sealed class UaiException : Exception
    {
        internal UaiException(
            ErrorKind kind, string message, IReadOnlyList<Diagnostic>? diagnostics = null, Exception? cause = null)
            : base(message, cause)
        {
            Kind = kind;
            Diagnostics = diagnostics ?? Array.Empty<Diagnostic>();
        }

        public ErrorKind Kind { get; }
        public IReadOnlyList<Diagnostic> Diagnostics { get; }
        /// <summary>The file of the first mistake in the definitions, or null.</summary>
        public string? File => Diagnostics.FirstOrDefault(d => d.IsError)?.File;
        /// <summary>Its line, or 0.</summary>
        public int Line => Diagnostics.FirstOrDefault(d => d.IsError)?.Line ?? 0;
    }
}
