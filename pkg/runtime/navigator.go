package runtime

// Vector is a point or a direction. One with a NaN in it is unset.
type Vector struct{ X, Y, Z float64 }

// Navigator answers questions about the game's ground. With more than one worker, its methods are
// called from several goroutines at once.
type Navigator interface {
	// Project moves a point straight up or down onto walkable ground, and reports whether there is any.
	Project(ProjectRequest) (Vector, bool)
	// PathCosts fills the request's Costs.
	PathCosts(PathRequest)
	// LineOfSight reports whether nothing stands between two points.
	LineOfSight(SightRequest) bool
}

// AreaLister is what a [Navigator] also implements if it knows its areas. A world then warns of
// navigation filters that name others.
type AreaLister interface {
	Areas() []string
}

// ProjectRequest asks for the ground at a point.
type ProjectRequest struct {
	Point Vector
	// Up and Down are how far to look each way.
	Up, Down float64
	Filter   *NavigationFilter
	// Agent is the one that asks, so that units of different sizes can get different answers. It may be nil.
	Agent Entity
}

// PathRequest asks what it costs to go from one point to each of many. Its slices are valid only
// during the call.
type PathRequest struct {
	From   Vector
	To     []Vector
	Filter *NavigationFilter
	// Costs is as long as To. It takes each path's cost, or +Inf where there is no way.
	Costs []float64
	// ExistsOnly says that any finite number will do for a path that exists. A navigator may ignore it.
	ExistsOnly bool
	// Agent is as in a [ProjectRequest].
	Agent Entity
}

// SightRequest asks whether one point can be seen from another.
type SightRequest struct {
	From, To Vector
	// Agent is as in a [ProjectRequest].
	Agent Entity
}

// NavigationFilter is an entry of `navigation_filters`. It never changes, and a graph always passes
// the same pointer for it. A nil filter leaves every area at its usual cost.
type NavigationFilter struct {
	Name string
	// Costs gives the cost of one unit of distance in an area.
	Costs map[string]float64
	// Exclude lists areas that cannot be entered.
	Exclude []string
}
