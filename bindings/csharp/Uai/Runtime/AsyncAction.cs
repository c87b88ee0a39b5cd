using System;
using System.Threading.Tasks;

namespace Uai
{
    /// <summary>Plays an async function as an action.</summary>
    internal sealed class AsyncAction : AgentAction
    {
        private readonly Func<Run, Task<bool>> play;
        private Task<bool>? task;
        private bool isFirstUpdate;

        public AsyncAction(Func<Run, Task<bool>> play) => this.play = play;

        public override void Start(Run run)
        {
            task = play(run);
            isFirstUpdate = true;
        }

        public override void Restored(Run run) => task = play(run);

        public override Status Update(Run run, double seconds)
        {
            // The first update is of the tick that started it, and the function waits for the next.
            if (!isFirstUpdate)
            {
                run.Continue(seconds);
            }
            isFirstUpdate = false;
            if (!task!.IsCompleted)
            {
                return Status.Running;
            }
            return task.GetAwaiter().GetResult() ? Status.Success : Status.Failure;
        }

        public override void Abort(Run run)
        {
            run.Continue(0);
            if (task!.IsFaulted)
            {
                task.GetAwaiter().GetResult();
            }
        }
    }
}
