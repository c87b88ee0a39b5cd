using System;
using System.ComponentModel;
using System.Diagnostics;
using System.IO;
using System.Text;
using System.Threading;

namespace Uai.Protocol
{
    /// <summary>The <c>uai serve</c> process. Once it has failed, every exchange throws the same way.</summary>
    internal sealed class Server : IDisposable
    {
        private const int MaxPacket = 1 << 30;
        private const int KeptComplaints = 4096;
        // The limit is counted in checks, not by the clock, so that time stopped in a debugger does not count.
        private const int Checks = 10;

        private readonly Process process;
        private readonly Stream input;
        private readonly Stream output;
        private readonly Timer watchdog;
        private readonly TimeSpan timeout;
        private readonly StringBuilder complaints = new StringBuilder();
        private byte[] received = new byte[4096];
        private volatile bool isWaiting;
        private volatile bool hasTimedOut;
        private int checksWaited;
        private bool hasAllComplaints;
        private string? failure;

        /// <summary>How long a process gets to end by itself, and to say its last words.</summary>
        public static int ExitMilliseconds { get; set; } = 2000;

        public Server(string program, TimeSpan timeout)
        {
            if (timeout == Timeout.InfiniteTimeSpan)
            {
                timeout = TimeSpan.MaxValue;
            }
            if (timeout.TotalMilliseconds < Checks)
            {
                throw new ArgumentOutOfRangeException(nameof(timeout), "The timeout is too short.");
            }
            this.timeout = timeout;
            process = Start(program);
            process.ErrorDataReceived += (sender, line) => KeepComplaint(line.Data);
            process.BeginErrorReadLine();
            input = process.StandardInput.BaseStream;
            output = process.StandardOutput.BaseStream;
            int period = (int)Math.Min(timeout.TotalMilliseconds / Checks, int.MaxValue);
            watchdog = new Timer(_ => Check(), null, period, period);
        }

        /// <summary>Sends a packet, and gives the next to come, which is good until the next exchange.</summary>
        public ArraySegment<byte> Exchange(ArraySegment<byte> packet)
        {
            if (failure != null)
            {
                throw new UaiException(ErrorKind.Disconnected, failure);
            }
            Interlocked.Exchange(ref checksWaited, 0);
            isWaiting = true;
            try
            {
                input.Write(packet.Array, packet.Offset, packet.Count);
                input.Flush();
                Receive(4);
                uint size = (uint)(received[0] | received[1] << 8 | received[2] << 16 | received[3] << 24);
                return size <= MaxPacket ? Receive((int)size) : throw new InvalidDataException("a packet is too long");
            }
            catch (IOException broken)
            {
                throw Fail(hasTimedOut ? $"uai did not answer within {timeout}." : "uai has ended.", broken);
            }
            finally
            {
                isWaiting = false;
            }
        }

        /// <summary>
        /// Ends the process, and gives the exception that says why, with what the process last wrote.
        /// </summary>
        public UaiException Fail(string reason, Exception cause)
        {
            Stop();
            lock (complaints)
            {
                // Its last words are read on another thread, and may come after it has ended.
                if (!hasAllComplaints && failure == null)
                {
                    Monitor.Wait(complaints, ExitMilliseconds);
                }
                failure ??= (reason + "\n" + complaints).TrimEnd();
            }
            return new UaiException(ErrorKind.Disconnected, failure, cause: cause);
        }

        public void Dispose()
        {
            Stop();
            failure ??= "The world is disposed.";
            watchdog.Dispose();
            output.Dispose();
            process.Dispose();
        }

        private static Process Start(string program)
        {
            var start = new ProcessStartInfo(program, "serve")
            {
                UseShellExecute = false,
                CreateNoWindow = true,
                RedirectStandardInput = true,
                RedirectStandardOutput = true,
                RedirectStandardError = true,
                StandardErrorEncoding = Encoding.UTF8,
            };
            // Mono may otherwise open the input with a byte order mark. netstandard2.0 lacks the property.
            typeof(ProcessStartInfo).GetProperty("StandardInputEncoding")?.SetValue(start, new UTF8Encoding(false));
            try
            {
                return Process.Start(start);
            }
            catch (Win32Exception cause)
            {
                throw new UaiException(ErrorKind.Disconnected,
                    $"Cannot start \"{program}\". Put uai on the PATH, or give its path in Options.Program.",
                    cause: cause);
            }
        }

        // The buffer grows only as bytes come, so a false length claims no memory.
        private ArraySegment<byte> Receive(int size)
        {
            int got = 0;
            while (got < size)
            {
                if (got == received.Length)
                {
                    Array.Resize(ref received, 2 * got);
                }
                int more = output.Read(received, got, Math.Min(size, received.Length) - got);
                got += more > 0 ? more : throw new EndOfStreamException();
            }
            return new ArraySegment<byte>(received, 0, size);
        }

        private void KeepComplaint(string? line)
        {
            lock (complaints)
            {
                if (line == null)
                {
                    hasAllComplaints = true;
                    Monitor.PulseAll(complaints);
                }
                complaints.AppendLine(line);
                complaints.Remove(0, Math.Max(0, complaints.Length - KeptComplaints));
            }
        }

        private void Check()
        {
            if (isWaiting && Interlocked.Increment(ref checksWaited) > Checks)
            {
                hasTimedOut = true;
                Kill();
            }
        }

        private void Stop()
        {
            if (failure != null)
            {
                return;
            }
            try
            {
                input.Dispose();
            }
            catch (IOException)
            {
                // It has ended already.
            }
            if (!process.WaitForExit(ExitMilliseconds))
            {
                Kill();
            }
        }

        private void Kill()
        {
            try
            {
                process.Kill();
            }
            catch (Exception ended) when (ended is InvalidOperationException || ended is Win32Exception)
            {
                // It has ended already.
            }
        }
    }
}
