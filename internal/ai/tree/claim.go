package tree

// claimKind holds a claim while its child runs. Package utility, which keeps claims, gives it its Tick.
func claimKind() Kind { return Kind{Takes: ClaimAndNode, Predict: predictClaim} }

func predictClaim(f Facts) Behavior { return f.decorate(CanGive(Failure), true, Success, Failure) }
