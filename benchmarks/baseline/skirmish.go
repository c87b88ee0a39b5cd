package baseline

import "math"

type choice struct{ decision, target int }

type soldier struct {
	x, y, health, ammo, threat float64
	team                       int
	running, next              choice
}

const (
	reach      = 5.0
	cols, rows = 32, 20
)

func cellOf(s *soldier) (int, int) { return int(s.x/reach + 2), int(s.y/reach + 2) }

func soldiers() []soldier {
	all := make([]soldier, 4096)
	f := func(n int) float64 { return float64(n) }
	for i := range 2048 {
		x := f(i % 64 * 2)
		y := f(i / 64 * 2)
		idle := choice{-1, -1}
		all[i] = soldier{
			x + f(i*37%101)/101, y + f(i*53%103)/103, 20 + f(i*29%797)/10, f(i * 7 % 31), f(i*61%991) / 991, 0, idle,
			idle,
		}
		all[2048+i] = soldier{
			x + 1 + f(i*41%107)/107, y + 1 + f(i*59%109)/109, 20 + f(i*31%787)/10, f(i * 11 % 31), f(i*67%983) / 983,
			1, idle, idle,
		}
	}
	return all
}

// skirmish is workloads/skirmish.yaml by hand: a grid per team, one pass over the neighbors, own terms hoisted.
func skirmish() (agents int, tick func(), counts func() map[string]int) {
	all := soldiers()
	var grid [2][cols * rows][]int
	var starts [5]int
	think := func(i int) {
		s := &all[i]
		top := 0.0
		s.next = choice{-1, -1}
		offer := func(c choice, u float64) {
			if c == s.running {
				u *= 1.25
			}
			if u > top {
				top = u
				s.next = c
			}
		}
		h, a := unit(s.health/100), unit(s.ammo/30)
		brave := logistic(h, 1, -0.1)
		cx, cy := cellOf(s)
		for gy := cy - 1; gy <= cy+1; gy++ {
			for gx := cx - 1; gx <= cx+1; gx++ {
				for _, j := range grid[1-s.team][gy*cols+gx] {
					t := &all[j]
					d2 := square(t.x-s.x) + square(t.y-s.y)
					if d2 > reach*reach {
						continue
					}
					d := math.Sqrt(d2) / reach
					th := unit(t.health / 100)
					if s.ammo >= 1 {
						offer(choice{0, j}, 1.2*mean4(1-0.8*d*d, 1-0.6*th, 0.3+0.7*t.threat, brave))
					}
					offer(choice{1, j}, mean4(logistic(d, 1, 0), 1-0.5*th, h*h, 0.1+0.9*a))
					offer(choice{2, j}, 1.1*mean4(1-0.9*d, logistic(t.threat, 1, 0), 1-0.95*h*h, 1-0.5*a))
				}
			}
		}
		offer(choice{3, i}, 0.9*(1-a))
		offer(choice{4, i}, 1.3*square(1-h))
	}
	tick = func() {
		for t := range grid {
			for c := range grid[t] {
				grid[t][c] = grid[t][c][:0]
			}
		}
		for i := range all {
			cx, cy := cellOf(&all[i])
			cell := &grid[all[i].team][cy*cols+cx]
			*cell = append(*cell, i)
		}
		for i := range all {
			think(i)
		}
		for i := range all {
			s := &all[i]
			if s.next != s.running {
				s.running = s.next
				if s.next.decision >= 0 {
					starts[s.next.decision]++
				}
			} else if s.running.decision >= 0 {
				fight(s, &all[s.running.target])
			}
		}
	}
	return len(all), tick, func() map[string]int {
		return named([]string{"shoot", "advance", "retreat", "reload", "heal"}, starts[:])
	}
}

func fight(s, t *soldier) {
	switch s.running.decision {
	case 0:
		s.ammo = s.ammo - 1
		t.health = max(t.health-1.5, 1)
	case 1:
		s.x, s.y = s.x+(t.x-s.x)*0.005, s.y+(t.y-s.y)*0.005
	case 2:
		s.x = s.x - (t.x-s.x)*0.005
		s.y = s.y - (t.y-s.y)*0.005
		s.health = min(s.health+1, 100)
	case 3:
		s.ammo = min(s.ammo+3, 30)
	case 4:
		s.health = min(s.health+4, 100)
	}
}
