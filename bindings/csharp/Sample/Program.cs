using System;
using System.IO;
using System.Linq;
using System.Threading;
using Uai;
using Uai.Sample;

const double Frame = 0.1;
var vault = new Vault();
bool isCaught = false;
string said = "";

var game = new Game();
game.AddAction("walk", () => new Walk(vault));
game.AddAction("look_around", Looking.LookAround);
game.AddInstantAction("arrest", run => isCaught = true);
game.AddFunction("sees", asked => Vault.CanSee(vault.Places[asked.Agent], vault.Places[asked["other"].Entity]));

try
{
    string built = Path.Combine(AppContext.BaseDirectory, OperatingSystem.IsWindows() ? "uai.exe" : "uai");
    var options = new Options { Program = File.Exists(built) ? built : "uai", Watch = true, Inspector = "" };
    using World world = World.Load("guards.yaml", game, options);
    world.Happened += happened => said = happened.Subject;
    Play(world);
    return 0;
}
catch (UaiException problem)
{
    Console.Error.WriteLine(problem.Message);
    return 1;
}

void Play(World world)
{
    Entity thief = world.Add(new Traits { Name = "thief", Team = "thieves" });
    vault.Places[thief] = new Vector(1, 1);
    AddGuard(world, new Vector(10, 1), new Vector(21, 1), new Vector(21, 7), new Vector(10, 7));
    AddGuard(world, new Vector(37, 7), new Vector(25, 7), new Vector(25, 1), new Vector(37, 2));

    char key = ' ';
    while (key != 'q' && !isCaught && vault.Gold.Count > 0)
    {
        int direction = "wasd".IndexOf(key, StringComparison.Ordinal);
        if (direction >= 0 && Vault.IsOpen(vault.Places[thief] + Vault.Steps[direction]))
        {
            vault.Places[thief] += Vault.Steps[direction];
            vault.Gold.Remove(vault.Places[thief]);
        }

        world.Write("position", vault.Places.Keys.ToArray(), vault.Places.Values.ToArray());
        world.Tick(Frame);

        Show(world, thief);
        key = NextKey();
    }
    Console.WriteLine(isCaught ? "You were caught." : vault.Gold.Count == 0 ? "The gold is yours." : "You slip away.");
}

void AddGuard(World world, params Vector[] round)
{
    Entity guard = world.Spawn("guard", new Traits { Team = "watch" });
    world.Set(guard, "round", Value.FromList(round));
    vault.Places[guard] = round[0];
}

void Show(World world, Entity thief)
{
    if (!Console.IsOutputRedirected)
    {
        Console.Clear();
    }
    Console.WriteLine(vault.Draw(who =>
        who == thief ? '@' : world.GetChoice(who)?.Decision switch { "chase" => '!', "search" => '?', _ => 'G' }));
    Console.WriteLine($"w a s d: move, q: quit. Gold left: {vault.Gold.Count}. Inspector: {world.InspectorAddress}");
    Console.WriteLine(said);
}

// Piped keys are played one a frame, with no waiting.
static char NextKey()
{
    if (Console.IsInputRedirected)
    {
        int piped = Console.Read();
        return piped < 0 ? 'q' : (char)piped;
    }
    Thread.Sleep(TimeSpan.FromSeconds(Frame));
    char key = ' ';
    while (Console.KeyAvailable)
    {
        key = char.ToLowerInvariant(Console.ReadKey(intercept: true).KeyChar);
    }
    return key;
}
