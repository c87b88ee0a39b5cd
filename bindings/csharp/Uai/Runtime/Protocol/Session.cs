using System;
using System.Collections.Generic;
using System.IO;

namespace Uai.Protocol
{
    /// <summary>Writes requests, and reads their replies.</summary>
    internal sealed class Session : IDisposable
    {
        private const int Version = 1;

        private readonly Server server;
        private readonly Questions questions;
        private readonly INews news;
        private readonly PacketWriter request = new PacketWriter();
        private readonly List<Declaration> declared = new List<Declaration>();
        private readonly List<Diagnostic> diagnostics = new List<Diagnostic>();

        public Session(Server server, Game game, INews news)
        {
            this.server = server;
            this.news = news;
            questions = new Questions(game);
        }

        public bool IsAnswering { get; private set; }
        public IReadOnlyList<Diagnostic> LoadWarnings { get; private set; } = Array.Empty<Diagnostic>();

        public Value Load(string file, IReadOnlyList<(string Name, Value Value)> settings)
        {
            request.Begin(MessageKind.Load);
            request.Int(Version);
            request.Text(file);
            request.Int(settings.Count);
            foreach ((string name, Value value) in settings)
            {
                request.Text(name);
                request.Value(value);
            }
            Value address = Send();
            LoadWarnings = TakeDiagnostics();
            return address;
        }

        public void Write<T>(
            string key, IReadOnlyList<Entity> entities, IReadOnlyList<T> values, Action<PacketWriter, T> write)
        {
            request.Begin(MessageKind.Write);
            request.Text(key);
            request.Int(entities.Count);
            for (int i = 0; i < entities.Count; i++)
            {
                request.ULong(entities[i].Id);
                write(request, values[i]);
            }
            request.End();
        }

        public void Finish(Entity agent, ulong id, bool success)
        {
            request.Begin(MessageKind.Finish);
            request.ULong(agent.Id);
            request.ULong(id);
            request.Bool(success);
            request.End();
        }

        public Value Read(string key, IReadOnlyList<Entity> entities)
        {
            request.Begin(MessageKind.Read);
            request.Text(key);
            request.Int(entities.Count);
            foreach (Entity entity in entities)
            {
                request.ULong(entity.Id);
            }
            return Send();
        }

        public Value Tick(double seconds)
        {
            request.Begin(MessageKind.Tick);
            request.Double(seconds);
            return Send();
        }

        public Value Call(string name, params Value[] arguments)
        {
            request.Begin(MessageKind.Call);
            request.Text(name);
            request.Int(arguments.Length);
            foreach (Value argument in arguments)
            {
                request.Value(argument);
            }
            return Send();
        }

        public void Dispose() => server.Dispose();

        /// <summary>Ends the open message, sends it after those held back, and gives its result.</summary>
        private Value Send()
        {
            int last = request.Messages;
            request.End();
            try
            {
                ArraySegment<byte> packet = server.Exchange(request.Take());
                while (packet.Count > 0 && packet.Array[packet.Offset] == (byte)MessageKind.Question)
                {
                    packet = server.Exchange(Answer(new PacketReader(packet)));
                }
                return ReadReply(new PacketReader(packet), last);
            }
            catch (InvalidDataException cause)
            {
                throw server.Fail($"The program does not speak uai's protocol: {cause.Message}.", cause);
            }
        }

        private ArraySegment<byte> Answer(PacketReader reader)
        {
            reader.Next();
            var question = new AgentCall(ReadDeclared(reader), reader.Entity(), reader.Values());
            IsAnswering = true;
            ArraySegment<byte> answer = questions.Answer(question);
            IsAnswering = false;
            return answer;
        }

        private Value ReadReply(PacketReader reader, int last)
        {
            Value result = Value.Nil;
            UaiException? failure = null;
            while (reader.Next())
            {
                if (reader.Kind == MessageKind.Result)
                {
                    result = reader.Value();
                }
                else if (reader.Kind == MessageKind.Error)
                {
                    var kind = (ErrorKind)reader.Byte();
                    int index = reader.Int();
                    var error = new UaiException(kind, reader.Text(), TakeDiagnostics());
                    if (index == last || kind == ErrorKind.Bug)
                    {
                        failure = error;
                    }
                    else
                    {
                        news.Refused(error);
                    }
                }
                else
                {
                    ReadNews(reader);
                }
            }
            return failure == null ? result : throw failure;
        }

        private void ReadNews(PacketReader reader)
        {
            switch (reader.Kind)
            {
                case MessageKind.Diagnostic:
                    diagnostics.Add(new Diagnostic(reader));
                    break;
                case MessageKind.Declared:
                    declared.Add(new Declaration(reader));
                    break;
                case MessageKind.Command:
                    news.Command(new Command((CommandKind)reader.Byte(), reader.Entity(), reader.ULong(),
                        ReadDeclared(reader), reader.Values()));
                    break;
                case MessageKind.Event:
                    var happened = new WorldEvent(reader);
                    if (happened.Kind == EventKind.Reload)
                    {
                        happened.Diagnostics = TakeDiagnostics();
                    }
                    news.Event(happened);
                    break;
                case MessageKind.Column:
                    news.Column(reader.Text(), reader.List(row => (row.Entity(), row.Value())));
                    break;
            }
        }

        private Declaration ReadDeclared(PacketReader reader)
        {
            int index = reader.Int();
            return index >= 0 && index < declared.Count
                ? declared[index]
                : throw new InvalidDataException("it names something that it has not declared");
        }

        private Diagnostic[] TakeDiagnostics()
        {
            Diagnostic[] taken = diagnostics.ToArray();
            diagnostics.Clear();
            return taken;
        }
    }
}
