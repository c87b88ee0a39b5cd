package main

import (
	"math"
	"os"
	"slices"
	"testing/fstest"

	"github.com/uai-runtime/uai/pkg/loader"
	"github.com/uai-runtime/uai/pkg/model"
	"github.com/uai-runtime/uai/pkg/runtime"
)

// read loads the project of a `load`, a `handover` or a `reload`.
func read(verb string, args []any) (*model.Project, error) {
	root := args[0].(string)
	if verb == "load" {
		return loader.Load(root)
	}
	text, err := os.ReadFile(args[1].(string))
	if err != nil {
		return nil, err
	}
	return loader.LoadFS(fstest.MapFS{root: {Data: text}}, root)
}

func (r *reference) load(project *model.Project, err error) error {
	if project == nil {
		return err
	}
	r.register(project.Host)
	graph, err := r.compile(project)
	if err != nil {
		return err
	}
	r.world = runtime.NewWorld(graph, runtime.WithSeed(uint64(r.options["seed"].(float64))))
	r.world.Subscribe(func(e runtime.Event) {
		e.Stack = ""
		text, _ := e.MarshalJSON()
		if slices.Contains(texts(r.options["events"]), e.Kind.String()) {
			r.print("event", e.Kind, entityValue(e.Agent), string(text))
		}
	})
	return nil
}

func (r *reference) reload(project *model.Project, err error) error {
	if project == nil {
		return err
	}
	graph, err := r.compile(project)
	if err == nil {
		r.world.Reload(graph)
	}
	return err
}

func (r *reference) compile(project *model.Project) (*runtime.Graph, error) {
	varied, err := loader.WithVariants(project, texts(r.options["variants"])...)
	if varied == nil {
		return nil, err
	}
	graph, err := runtime.Compile(varied, r.registry)
	if err == nil {
		r.project = project
	}
	return graph, err
}

func (r *reference) register(host *model.Host) {
	r.registry = runtime.NewRegistry()
	if r.options["navigator"] == true {
		runtime.UseNavigator(r.registry, ground{})
	}
	if host == nil {
		return
	}
	for _, def := range host.Actions {
		if only := r.options["actions"]; only == nil || slices.Contains(texts(only), def.Name.Text) {
			runtime.AddCommand(r.registry, def)
		}
	}
	for _, def := range host.Functions {
		if r.answers[def.Name.Text] != nil {
			runtime.AddDeclaredFunction(r.registry, def, func(v runtime.View, args []runtime.Value) runtime.Value {
				return toRuntime(r.answer(def, v, args))
			})
		}
	}
	for _, def := range host.Sets {
		switch {
		case r.answers[def.Name.Text] == nil:
		case def.Returns.Type == model.TypeEntity:
			addSet(r, def, entityOf)
		default:
			addSet(r, def, func(point any) runtime.Vector { return point.(runtime.Vector) })
		}
	}
}

func addSet[M runtime.Entity | runtime.Vector](r *reference, def model.HostFunction, member func(any) M) {
	runtime.AddDeclaredSet(r.registry, def, func(v runtime.View, args []runtime.Value, members []M) []M {
		return append(members, each(r.answer(def, v, args), member)...)
	})
}

func (r *reference) answer(def model.HostFunction, v runtime.View, args []runtime.Value) any {
	name := def.Name.Text
	r.print(append([]any{"asked", name, entityValue(v.Self())}, arguments(def.Params, args)...)...)
	next := r.answers[name][0]
	r.answers[name] = append(r.answers[name][1:], next)
	if next == "throw" {
		panic("boom")
	}
	return next
}

// ground is the navigator that README.md describes.
type ground struct{}

func (ground) Project(r runtime.ProjectRequest) (runtime.Vector, bool) {
	return runtime.Vector{X: r.Point.X, Y: r.Point.Y}, r.Point.X >= -20
}

func (ground) LineOfSight(r runtime.SightRequest) bool { return (r.From.X < 0) == (r.To.X < 0) }

func (ground) PathCosts(r runtime.PathRequest) {
	for i, to := range r.To {
		r.Costs[i] = math.Abs(to.X-r.From.X) + math.Abs(to.Y-r.From.Y)
		if r.Filter != nil && r.Filter.Costs["mud"] != 0 {
			r.Costs[i] *= r.Filter.Costs["mud"]
		}
		if to.Y < -10 {
			r.Costs[i] = math.Inf(1)
		}
	}
}
