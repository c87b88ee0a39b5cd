namespace Uai
{
    public enum Status { Running, Success, Failure }

    /// <summary>
    /// One run of an action. Its methods are called after uai has ticked, on the game's thread, and may call the world.
    /// If one throws, the action fails, and the world throws that exception once the rest of the frame is done.
    /// </summary>
    public abstract class AgentAction
    {
        public virtual void Start(Run run) { }

        /// <summary>
        /// Called after each tick, from the one that starts it, and with 0 seconds after each of the agent's turns.
        /// The agent gets the result when it next acts.
        /// </summary>
        public abstract Status Update(Run run, double seconds);

        /// <summary>An argument has another value.</summary>
        public virtual void Changed(Run run) { }

        /// <summary>The agent turned to something else or was removed, or the world was rewound or disposed.</summary>
        public virtual void Abort(Run run) { }

        /// <summary>Called in place of <see cref="Start"/> when a snapshot or a checkpoint has it running.</summary>
        public virtual void Restored(Run run) => Start(run);
    }
}
