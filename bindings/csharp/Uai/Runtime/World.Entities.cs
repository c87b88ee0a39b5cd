using System;
using System.Collections.Generic;
using System.Linq;

namespace Uai
{
    /// <summary>What an agent last chose.</summary>
    public sealed class Choice
    {
        internal Choice(IReadOnlyList<Value> fields)
        {
            Decision = fields[0].Text;
            Target = fields[1];
            Utility = fields[2].Number;
            IsRunning = fields[3].Bool;
        }

        public string Decision { get; }
        public Value Target { get; }
        public double Utility { get; }
        public bool IsRunning { get; }
    }

    public sealed partial class World
    {
        /// <summary>Makes an agent that plays an AI.</summary>
        public Entity Spawn(string ai, Traits? traits = null) => Make("spawn", traits, ai);
        public Entity SpawnPrefab(string prefab, Traits? traits = null) => Make("spawn_prefab", traits, prefab);
        /// <summary>Makes an entity that has no AI.</summary>
        public Entity Add(Traits? traits = null) => Make("add", traits);

        /// <summary>Makes a short-lived entity, such as a noise. A radius of 0 is any distance.</summary>
        public Entity Emit(string tag, Vector at, double radius, TimeSpan lasts) =>
            Call("emit", tag, at, radius, lasts).Entity;

        public void Remove(Entity entity) => Call("remove", entity);
        public void SetAI(Entity entity, string ai) => Call("set_ai", entity, ai);
        public void ClearAI(Entity agent) => Call("clear_ai", agent);
        public void SetTags(Entity entity, params string[] tags) => Call("set_tags", entity, Value.FromList(tags));
        public void SetThinkInterval(Entity agent, TimeSpan interval) => Call("set_think_interval", agent, interval);
        /// <summary>
        /// Stops an agent's thinking and acting. The game's code for its running actions is still updated.
        /// </summary>
        public void Pause(Entity agent) => Call("pause", agent);
        public void Resume(Entity agent) => Call("resume", agent);
        /// <summary>Has an agent think on the next tick.</summary>
        public void Wake(Entity agent) => Call("wake", agent);

        public bool IsAlive(Entity entity) => Call("alive", entity).Bool;
        /// <summary>The entity of that name, or nil.</summary>
        public Entity Find(string name) => Call("find", name).Entity;
        /// <summary>All that are alive, in the order that they were made.</summary>
        public Entity[] GetEntities() => Call("entities").List.Select(item => item.Entity).ToArray();
        /// <summary>The name of an entity's AI, or empty text.</summary>
        public string GetAI(Entity entity) => Call("ai", entity) is { IsNil: false } ai ? ai.Text : "";
        /// <summary>Null if it has chosen nothing.</summary>
        public Choice? GetChoice(Entity agent) =>
            Call("choice", agent) is { IsNil: false } got ? new Choice(got.List) : null;
        /// <summary>Why an agent does what it does, as the JSON that <c>uai explain</c> prints.</summary>
        public string Explain(Entity agent) => Call("explain", agent).Text;

        private Entity Make(string call, Traits? traits, params Value[] arguments)
        {
            traits ??= new Traits();
            Value[] rest = { traits.Name, traits.Team, traits.Position ?? Value.Nil, Value.FromList(traits.Tags) };
            return Call(call, arguments.Concat(rest).ToArray()).Entity;
        }
    }
}
