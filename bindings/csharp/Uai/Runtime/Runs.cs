using System;
using System.Collections.Generic;
using System.Linq;
using Uai.Protocol;

namespace Uai
{
    /// <summary>The actions that are running, which turns commands into calls of the game's code.</summary>
    internal sealed class Runs
    {
        private readonly World world;
        private readonly Game game;
        private readonly Session session;
        private readonly Dictionary<(Entity, ulong), Playing> byId = new Dictionary<(Entity, ulong), Playing>();
        // In the order that they started, so that a game plays the same way each time.
        private readonly List<Playing> inOrder = new List<Playing>();
        // Agents that a restore has made. Their commands wait, since the game must first learn who they are.
        private readonly HashSet<Entity> strangers = new HashSet<Entity>();
        private readonly List<Command> held = new List<Command>();

        public Runs(World world, Game game, Session session)
        {
            this.world = world;
            this.game = game;
            this.session = session;
        }

        public void Obey(Command command)
        {
            if (strangers.Contains(command.Agent))
            {
                held.Add(command);
            }
            else if (!game.Actions.ContainsKey(command.Name))
            {
                game.HandlerOf(command.Name)(command);
            }
            else if (command.Kind == CommandKind.Started || command.Kind == CommandKind.Restored)
            {
                Start(command);
            }
            else if (byId.TryGetValue((command.Agent, command.Id), out Playing playing))
            {
                if (command.Kind == CommandKind.Aborted)
                {
                    Abort(playing);
                }
                else if (command.Kind == CommandKind.Changed)
                {
                    playing.Run.Arguments = command.Arguments;
                    Attempt(playing, (action, run) => action.Changed(run));
                }
            }
        }

        /// <summary>Holds these agents' commands until <see cref="Release"/>.</summary>
        public void Hold(IEnumerable<Entity> agents) => strangers.UnionWith(agents);

        public Command[] Release()
        {
            if (strangers.Count == 0)
            {
                return Array.Empty<Command>();
            }
            // An abort takes the place of the command that would have restored its run.
            Command[] latest = held.GroupBy(command => (command.Agent, command.Id)).Select(run => run.Last()).ToArray();
            strangers.Clear();
            held.Clear();
            return latest;
        }

        /// <summary>Updates one agent's actions, or all.</summary>
        public void Update(double seconds, Entity? only)
        {
            int count = inOrder.Count;
            for (int i = 0; i < count; i++)
            {
                Playing playing = inOrder[i];
                if (playing.HasEnded || only != null && playing.Run.Agent != only)
                {
                    continue;
                }
                Status status = Step(playing, seconds);
                // What it did to the world may have aborted it, and given its ID to another run.
                world.Deliver();
                if (status != Status.Running && !playing.HasEnded)
                {
                    End(playing);
                    session.Finish(playing.Run.Agent, playing.Run.Id, status == Status.Success);
                }
            }
            inOrder.RemoveAll(playing => playing.HasEnded);
        }

        /// <summary>The commands that would bring back what is running.</summary>
        public Command[] Save() => inOrder.Where(playing => !playing.HasEnded).Select(playing => playing.Run)
            .Select(run => new Command(CommandKind.Restored, run.Agent, run.Id, run.Declaration, run.Arguments))
            .ToArray();

        public void AbortAll()
        {
            Release();
            foreach (Playing playing in inOrder.ToArray().Where(playing => !playing.HasEnded))
            {
                Abort(playing);
            }
        }

        private void Start(Command command)
        {
            var playing = new Playing(new Run(world, command));
            if (!command.Declaration.IsInstant)
            {
                byId[(command.Agent, command.Id)] = playing;
                inOrder.Add(playing);
            }
            try
            {
                AgentAction action = game.Actions[command.Declaration.Name]();
                if (command.Kind == CommandKind.Restored)
                {
                    action.Restored(playing.Run);
                }
                else
                {
                    action.Start(playing.Run);
                }
                playing.Action = action;
            }
            catch (Exception thrown)
            {
                world.ThrowLater(thrown);
            }
            if (command.Declaration.IsInstant && Step(playing, 0) == Status.Running)
            {
                world.ThrowLater(new InvalidOperationException(
                    $"{command.Name} is declared instant, so it cannot go on to another tick."));
                Abort(playing);
            }
        }

        private Status Step(Playing playing, double seconds)
        {
            try
            {
                return playing.Action?.Update(playing.Run, seconds) ?? Status.Failure;
            }
            catch (Exception thrown)
            {
                playing.Action = null;
                world.ThrowLater(thrown);
                return Status.Failure;
            }
        }

        private void Abort(Playing playing)
        {
            End(playing);
            Attempt(playing, (action, run) => run.Cancel());
            Attempt(playing, (action, run) => action.Abort(run));
        }

        private void End(Playing playing)
        {
            playing.HasEnded = true;
            byId.Remove((playing.Run.Agent, playing.Run.Id));
        }

        private void Attempt(Playing playing, Action<AgentAction, Run> call)
        {
            if (playing.Action == null)
            {
                return;
            }
            try
            {
                call(playing.Action, playing.Run);
            }
            catch (Exception thrown)
            {
                playing.Action = null;
                world.ThrowLater(thrown);
            }
        }

        private sealed class Playing
        {
            public Playing(Run run) => Run = run;

            public Run Run { get; }
            /// <summary>Null once it has thrown. The run then fails at its next update.</summary>
            public AgentAction? Action { get; set; }
            public bool HasEnded { get; set; }
        }
    }
}
