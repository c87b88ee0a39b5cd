using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

namespace Uai.Tests
{
    /// <summary>Values as the conformance suite's scripts write them.</summary>
    internal static class Words
    {
        private static readonly CultureInfo Plain = CultureInfo.InvariantCulture;

        public static Value[] Parse(string line) =>
            Items(new Queue<string>(line.Split(' ').Where(word => word.Length > 0)));

        public static string Format(Value value) => value.Kind switch
        {
            ValueKind.Number when double.IsInfinity(value.Number) => value.Number > 0 ? "+Inf" : "-Inf",
            ValueKind.Number => value.Number.ToString("G17", Plain),
            ValueKind.Text when value.Text.Length == 0 => "\"\"",
            ValueKind.Entity => "@" + value.Entity.Id.ToString(Plain),
            ValueKind.Handle => "#" + value.Handle.ToString(Plain),
            ValueKind.Vector => $"( {Format(value.Vector.X)} {Format(value.Vector.Y)} {Format(value.Vector.Z)} )",
            ValueKind.List => "[ " + string.Concat(value.List.Select(item => Format(item) + " ")) + "]",
            _ => value.ToString(),
        };

        private static Value[] Items(Queue<string> words)
        {
            var items = new List<Value>();
            while (words.Count > 0)
            {
                string word = words.Dequeue();
                if (word == "]" || word == ")")
                {
                    break;
                }
                items.Add(Item(word, words));
            }
            return items.ToArray();
        }

        private static Value Item(string word, Queue<string> words)
        {
            switch (word)
            {
                case "nil": return Value.Nil;
                case "true": return true;
                case "false": return false;
                case "\"\"": return "";
                case "[": return Items(words);
                case "(":
                    Value[] axes = Items(words);
                    return new Vector(axes[0].Number, axes[1].Number, axes[2].Number);
            }
            if (word[0] == '@' || word[0] == '#')
            {
                ulong bits = ulong.Parse(word.Substring(1), Plain);
                return word[0] == '@' ? new Entity(bits) : Value.FromHandle(bits);
            }
            return double.TryParse(word, NumberStyles.Float, Plain, out double number) ? number : (Value)word;
        }
    }
}
