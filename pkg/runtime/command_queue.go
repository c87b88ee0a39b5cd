package runtime

// commandQueue has two lists, so that the game can change the world while it reads one.
type commandQueue struct{ waiting, given commandList }

type commandList struct {
	commands []Command
	values   valueStack
}

func (l *commandList) reset() {
	l.commands = l.commands[:0]
	l.values.reset()
}

// commandQueueName is where the queue is kept among the pools, whose names all have a space.
const commandQueueName = "commands"

func (w *World) commands() *commandQueue {
	states := w.inner().States
	queue, made := states[commandQueueName].(*commandQueue)
	if !made {
		queue = &commandQueue{}
		states[commandQueueName] = queue
	}
	return queue
}

// Checkpoint implements engine.StatePool, so that what the game has yet to read is rewound too.
func (q *commandQueue) Checkpoint(reuse any) any {
	saved, reusable := reuse.(*commandList)
	if !reusable {
		saved = &commandList{}
	}
	saved.copyFrom(&q.waiting)
	return saved
}

// Rewind implements engine.StatePool.
func (q *commandQueue) Rewind(to any) {
	q.waiting.reset()
	if saved, ok := to.(*commandList); ok {
		q.waiting.copyFrom(saved)
	}
}

func (l *commandList) copyFrom(from *commandList) {
	l.reset()
	for _, c := range from.commands {
		c.Args = l.values.clone(c.Args)
		l.commands = append(l.commands, c)
	}
}
