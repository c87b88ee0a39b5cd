using System.Threading.Tasks;

namespace Uai.Sample
{
    /// <summary>An action as a class. It reads its arguments on each update, since a target moves.</summary>
    internal sealed class Walk : AgentAction
    {
        private readonly Vault vault;
        private double stride;

        public Walk(Vault vault) => this.vault = vault;

        public override Status Update(Run run, double seconds)
        {
            Vector goal = run["to"].Vector;
            stride += run["speed"].Number * seconds;
            while (stride >= 1 && vault.Places[run.Agent] != goal)
            {
                if (Vault.StepToward(vault.Places[run.Agent], goal) is not Vector next)
                {
                    return Status.Failure;
                }
                vault.Places[run.Agent] = next;
                stride--;
            }
            return vault.Places[run.Agent] == goal ? Status.Success : Status.Running;
        }
    }

    internal static class Looking
    {
        /// <summary>An action as an async function.</summary>
        public static async Task<bool> LookAround(Run run)
        {
            double left = run["for"].Number;
            while (left > 0)
            {
                left -= await run.NextTick();
            }
            return true;
        }
    }
}
