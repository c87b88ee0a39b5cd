/* The game's functions, sets and navigator. */
#include "uai_private.h"

#include <math.h>
#include <string.h>

/* The question comes first, so that a pointer to it is one to this. */
typedef struct asking {
	uai_question question;
	session *s;
	const declared *declared;
} asking;

void uai_answer(uai_question *question, uai_value value) {
	buffer *b = &((asking *)question)->s->answer;
	empty(b);
	size_t begun = begin_message(b, RESULT);
	put_value(b, &value);
	end_message(b, begun);
}

void uai_fail(uai_question *question, const char *message) {
	buffer *b = &((asking *)question)->s->answer;
	empty(b);
	size_t begun = begin_message(b, FAILURE);
	put_u8(b, UAI_REFUSED);
	put_u32(b, 0);
	put_text(b, message);
	end_message(b, begun);
}

static const uai_filter *filter_of(arena *a, uai_value value, uai_filter *filter) {
	if (value.type != UAI_LIST) {
		return NULL;
	}
	const uai_value *parts = value.as.list.items;
	size_t count = parts[1].as.list.count;
	const char **areas = allocate(a, count, sizeof *areas);
	double *costs = allocate(a, count, sizeof *costs);
	if (areas == NULL || costs == NULL) {
		return NULL;
	}
	for (size_t i = 0; i < count; i++) {
		areas[i] = parts[1].as.list.items[i].as.text;
		costs[i] = parts[2].as.list.items[i].as.number;
	}
	*filter = (uai_filter){parts[0].as.text, areas, costs, count};
	return filter;
}

static void path_costs(session *s, uai_question *q) {
	const uai_value *args = q->args.values;
	size_t count = args[1].as.list.count;
	uai_vector *to = allocate(&s->asked, count, sizeof *to);
	double *costs = allocate(&s->asked, count, sizeof *costs);
	uai_value *values = allocate(&s->asked, count, sizeof *values);
	if (to == NULL || costs == NULL || values == NULL) {
		return;
	}
	for (size_t i = 0; i < count; i++) {
		to[i] = args[1].as.list.items[i].as.vector;
		costs[i] = INFINITY;
	}
	uai_filter filter;
	s->navigator.path_costs(s->navigator.data, q->agent, args[0].as.vector, to, costs, count, args[2].as.boolean,
	                        filter_of(&s->asked, args[3], &filter));
	for (size_t i = 0; i < count; i++) {
		values[i] = uai_of_number(costs[i]);
	}
	uai_answer(q, uai_of_list(values, count));
}

static void navigate(session *s, uai_question *q) {
	const uai_navigator *n = &s->navigator;
	const uai_value *args = q->args.values;
	uai_vector point = args[0].as.vector;
	uai_filter filter;
	if (strcmp(q->name, "path_costs") == 0) {
		path_costs(s, q);
	} else if (strcmp(q->name, "line_of_sight") == 0) {
		uai_answer(q, uai_of_bool(n->line_of_sight(n->data, q->agent, point, args[1].as.vector)));
	} else if (n->project(n->data, q->agent, &point, args[1].as.number, args[2].as.number,
	                      filter_of(&s->asked, args[3], &filter))) {
		uai_answer(q, uai_of_vector(point));
	}
}

static void run(void *context) {
	asking *a = context;
	if (a->declared->role == ROLE_NAVIGATOR) {
		navigate(a->s, &a->question);
	} else {
		a->declared->function.call(&a->question);
	}
}

static void failed(void *context, const char *message) { uai_fail(context, message); }

uai_bytes uai_private_ask(session *s, const uint8_t *question, size_t size) {
	reader packet = {question, size, &s->asked};
	reader r = packet;
	unsigned kind = 0;
	reuse(&s->asked);
	next_message(&packet, &kind, &r);
	const declared *d = &s->declared[get_u32(&r)];
	uai_entity agent = get_u64(&r);
	uai_values args = get_values(&r);
	asking a = {{d->function.data, d->name, agent, {args.items, d->params, args.count}}, s, d};
	uai_answer(&a.question, uai_nil());
	if (!s->asked.failed) {
		guarded(s, run, failed, &a);
	}
	bool answered = !s->asked.failed && !s->answer.failed;
	return (uai_bytes){s->answer.data, answered ? s->answer.size : 0};
}
