using System;
using System.Collections.Generic;
using System.Linq;

namespace Uai
{
    public sealed partial class World
    {
        private readonly Dictionary<int, Command[]> checkpoints = new Dictionary<int, Command[]>();

        /// <summary>
        /// Saves the world, or only some entities, in a form that later releases and edited files open.
        /// </summary>
        public byte[] Snapshot(IEnumerable<Entity>? only = null) =>
            Call("snapshot", only == null ? Value.Nil : Value.FromList(only)).Bytes;

        /// <summary>
        /// Opens a snapshot. It gives each entity as it was saved, with what it has become. The actions that were
        /// running are restored by the next tick, turn or checkpoint, so the game can first take up its new entities.
        /// </summary>
        public IReadOnlyDictionary<Entity, Entity> Restore(byte[] snapshot)
        {
            using (EnterAlone())
            {
                IReadOnlyList<Value> pairs = session.Call("restore", Value.FromBytes(snapshot)).List;
                var restored = new Dictionary<Entity, Entity>();
                for (int i = 0; i + 1 < pairs.Count; i += 2)
                {
                    if (!pairs[i].IsNil)
                    {
                        restored[pairs[i].Entity] = pairs[i + 1].Entity;
                    }
                }
                runs.Hold(pairs.Where((_, i) => i % 2 == 1).Select(made => made.Entity));
                return restored;
            }
        }

        /// <summary>Keeps this moment in memory, under any number, in place of what that held.</summary>
        public void Checkpoint(int slot)
        {
            using (EnterAlone())
            {
                Release();
                session.Call("checkpoint", slot);
                checkpoints[slot] = runs.Save();
            }
        }

        /// <summary>
        /// Goes back to a checkpoint. The running actions are aborted, and those of then are restored.
        /// </summary>
        public void Rewind(int slot)
        {
            using (EnterAlone())
            {
                // An aborted action may write to the world, which must not outlast the rewind.
                session.Call("rewind", slot);
                runs.AbortAll();
                session.Call("rewind", slot);
                news.Clear();
                Array.ForEach(checkpoints[slot], Hear);
            }
        }

        public void Forget(int slot)
        {
            using (Enter())
            {
                session.Call("forget", slot);
                checkpoints.Remove(slot);
            }
        }

        /// <summary>A number that is equal in two worlds whose state is.</summary>
        public ulong Checksum() => Call("checksum").Handle;

        /// <summary>Gives the game the commands that a restore held back.</summary>
        private void Release()
        {
            Array.ForEach(runs.Release(), Hear);
            Deliver();
        }
    }
}
