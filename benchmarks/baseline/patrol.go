package baseline

type guard struct{ health, noise, hunger, fatigue, steps float64 }

// patrol is workloads/patrol.yaml as a switch.
func patrol() (agents int, tick func(), counts func() map[string]int) {
	all := make([]guard, 10000)
	for i := range all {
		all[i] = guard{float64(10 + i*37%91), float64(i * 53 % 97), float64(i * 71 % 83), float64(i * 29 % 101), 0}
	}
	var n [5]int
	tick = func() {
		for i := range all {
			switch g := &all[i]; {
			case g.health < 20:
				g.health += 60
				n[0]++
			case g.noise > 90:
				g.noise = 0
				g.health = g.health - 15
				n[1]++
			case g.hunger > 80:
				g.hunger = 0
				n[2]++
			case g.fatigue > 95:
				g.fatigue = 0
				n[3]++
			default:
				g.noise = g.noise + 3
				g.hunger = g.hunger + 1
				g.fatigue = g.fatigue + 2
				g.steps = g.steps + 1
				if g.steps >= 25 {
					g.steps = 0
					n[4]++
				}
			}
		}
	}
	return len(all), tick, func() map[string]int {
		return named([]string{"heals", "searches", "meals", "naps", "laps"}, n[:])
	}
}
