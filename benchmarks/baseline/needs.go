package baseline

var (
	needNames = []string{
		"survive/eat", "survive/drink", "survive/hide", "survive/sleep",
		"upkeep/cook", "upkeep/wash", "upkeep/nap", "upkeep/fetch_water",
		"work/farm", "work/trade", "work/keep_watch", "work/clean",
		"leisure/chat", "leisure/play", "leisure/visit", "leisure/stroll",
	}
	needRate   = [8]float64{0.31, 0.43, 0.23, 0.37, 0.29, 0.19, 0.13, 0.17}
	needSeed   = [8]int{37, 53, 71, 29, 83, 17, 41, 61}
	needServed = [16]int{0, 1, 6, 2, 0, 5, 2, 1, 7, 7, 6, 5, 4, 3, 4, 3}
)

type villager struct {
	needs   [8]float64
	running int
}

func scoreNeeds(n *[8]float64) (u [16]float64) {
	if n[0] > 10 {
		u[0] = 1.3 * mean4(logistic(unit(n[0]/100), 0.8, -0.1), 1-0.6*square(unit(n[2]/100)), 1-0.6*unit(n[4]/100),
			0.7+0.3*unit(n[1]/100))
	}
	if n[1] > 5 {
		u[1] = 1.3 * mean4(logistic(unit(n[1]/100), 1.2, -0.1), 1-0.5*square(unit(n[0]/100)), 1-0.4*unit(n[7]/90),
			0.5+0.5*unit(n[4]/100))
	}
	if n[6] > 5 {
		u[2] = 1.3 * mean4(logistic(unit(n[6]/100), 0.9, -0.1), 1-0.7*square(unit(n[7]/100)), 1-0.6*unit(n[4]/80),
			0.6+0.4*unit(n[0]/100))
	}
	if n[2] > 5 {
		u[3] = 1.3 * mean4(logistic(unit(n[2]/100), 1.1, 0.1), 1-0.5*square(unit(n[0]/100)), 1-0.6*unit(n[5]/100),
			0.7+0.3*unit(n[1]/100))
	}
	if n[0] > 10 {
		u[4] = 1.15 * mean4(logistic(unit(n[0]/100), 0.8, -0.05), 1-0.6*square(unit(n[5]/100)), 1-0.4*unit(n[6]/100),
			0.5+0.5*unit(n[2]/100))
	}
	if n[5] > 5 {
		u[5] = 1.15 * mean4(logistic(unit(n[5]/100), 0.9, 0.1), 1-0.7*square(unit(n[4]/100)), 1-0.6*unit(n[0]/90),
			0.6+0.4*unit(n[7]/100))
	}
	if n[2] > 10 {
		u[6] = 1.15 * mean4(logistic(unit(n[2]/100), 1.1, -0.05), 1-0.5*square(unit(n[5]/100)), 1-0.6*unit(n[4]/80),
			0.7+0.3*unit(n[3]/100))
	}
	if n[1] > 15 {
		u[7] = 1.15 * mean4(logistic(unit(n[1]/100), 1.1, 0.1), 1-0.6*square(unit(n[3]/100)), 1-0.6*unit(n[5]/80),
			0.7+0.3*unit(n[4]/100))
	}
	if n[7] > 15 {
		u[8] = 1.05 * mean4(logistic(unit(n[7]/100), 0.9, 0.1), 1-0.6*square(unit(n[3]/100)), 1-0.4*unit(n[1]/80),
			0.5+0.5*unit(n[2]/100))
	}
	if n[7] > 15 {
		u[9] = 1.05 * mean4(logistic(unit(n[7]/100), 1.1, 0.1), 1-0.7*square(unit(n[4]/100)), 1-0.5*unit(n[2]/80),
			0.7+0.3*unit(n[5]/100))
	}
	if n[6] > 10 {
		u[10] = 1.05 * mean4(logistic(unit(n[6]/100), 0.8, 0.05), 1-0.7*square(unit(n[3]/100)), 1-0.6*unit(n[5]/90),
			0.5+0.5*unit(n[0]/100))
	}
	if n[5] > 10 {
		u[11] = 1.05 * mean4(logistic(unit(n[5]/100), 0.8, 0.1), 1-0.6*square(unit(n[6]/100)), 1-0.4*unit(n[3]/80),
			0.5+0.5*unit(n[2]/100))
	}
	if n[4] > 10 {
		u[12] = 1 * mean4(logistic(unit(n[4]/100), 0.9, -0.05), 1-0.6*square(unit(n[0]/100)), 1-0.5*unit(n[1]/80),
			0.6+0.4*unit(n[2]/100))
	}
	if n[3] > 5 {
		u[13] = 1 * mean4(logistic(unit(n[3]/100), 1.1, -0.05), 1-0.6*square(unit(n[4]/100)), 1-0.6*unit(n[7]/100),
			0.6+0.4*unit(n[5]/100))
	}
	if n[4] > 10 {
		u[14] = 1 * mean4(logistic(unit(n[4]/100), 0.9, -0.05), 1-0.5*square(unit(n[2]/100)), 1-0.4*unit(n[6]/80),
			0.7+0.3*unit(n[3]/100))
	}
	if n[3] > 15 {
		u[15] = 1 * mean4(logistic(unit(n[3]/100), 0.9, 0.05), 1-0.6*square(unit(n[1]/100)), 1-0.4*unit(n[0]/90),
			0.7+0.3*unit(n[4]/100))
	}
	return u
}

// needs is workloads/needs.yaml as a programmer would write it by hand.
func needs() (agents int, tick func(), counts func() map[string]int) {
	all := make([]villager, 10000)
	for i := range all {
		all[i].running = -1
		for k, m := range needSeed {
			all[i].needs[k] = float64(i*m%997) / 10
		}
	}
	var starts [16]int
	tick = func() {
		for i := range all {
			v := &all[i]
			for k, r := range needRate {
				v.needs[k] = min(v.needs[k]+r, 100)
			}
			u := scoreNeeds(&v.needs)
			best := -1
			top := 0.0
			if v.running >= 0 && u[v.running] > 0 {
				best = v.running
				top = u[v.running] * 1.25
			}
			for d, s := range u {
				if s > top {
					best = d
					top = s
				}
			}
			switch {
			case best < 0:
			case best == v.running:
				v.needs[needServed[best]] = max(v.needs[needServed[best]]-3, 0)
			default:
				starts[best]++
			}
			v.running = best
		}
	}
	return len(all), tick, func() map[string]int { return named(needNames, starts[:]) }
}
