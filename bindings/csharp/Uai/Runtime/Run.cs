using System;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;
using System.Threading;

namespace Uai
{
    /// <summary>An action that an agent is running. Its arguments stay current.</summary>
    [SuppressMessage("Design", "CA1001", Justification = "A token source with no timer holds nothing to release.")]
    public sealed class Run : AgentCall
    {
        private readonly CancellationTokenSource abort = new CancellationTokenSource();
        private Action? waiting;
        private double seconds;

        internal Run(World world, Command command) : base(command.Declaration, command.Agent, command.Arguments)
        {
            World = world;
            Id = command.Id;
        }

        public World World { get; }
        /// <summary>With the agent, it names this run. Snapshots and checkpoints keep it.</summary>
        public ulong Id { get; }
        /// <summary>Cancelled when the run is aborted. Pass it to whatever else the action awaits.</summary>
        public CancellationToken Aborted => abort.Token;

        /// <summary>
        /// Await it to go on inside the next <see cref="World.Tick(double)"/>, on the game's thread. It gives that
        /// tick's seconds, or throws <see cref="OperationCanceledException"/> if the run is aborted.
        /// </summary>
        public TickAwaiter NextTick() => new TickAwaiter(this);

        internal void Cancel() => abort.Cancel();

        internal void Continue(double passed)
        {
            seconds = passed;
            Interlocked.Exchange(ref waiting, null)?.Invoke();
        }

        /// <summary>What <see cref="NextTick"/> gives, for <c>await</c>.</summary>
        public readonly struct TickAwaiter : INotifyCompletion
        {
            private readonly Run run;

            internal TickAwaiter(Run run) => this.run = run;

            public bool IsCompleted => run.Aborted.IsCancellationRequested;

            public TickAwaiter GetAwaiter() => this;

            public void OnCompleted(Action continuation)
            {
                // An action may wait in several places at once, and from any thread.
                Action? before;
                do
                {
                    before = run.waiting;
                }
                while (Interlocked.CompareExchange(ref run.waiting, before + continuation, before) != before);
            }

            public double GetResult()
            {
                run.Aborted.ThrowIfCancellationRequested();
                return run.seconds;
            }
        }
    }
}
