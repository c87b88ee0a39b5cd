/* What a game does every frame: columns, results, the tick, and its news. */
#include "uai_private.h"

static uai_command get_command(const session *s, reader *r) {
	uai_command c;
	c.kind = (uai_command_kind)get_u8(r);
	c.agent = get_u64(r);
	c.id = get_u64(r);
	const declared *d = &s->declared[get_u32(r)];
	uai_values args = get_values(r);
	c.action = d->name;
	c.index = d->index;
	c.instant = d->instant;
	c.args = (uai_args){args.items, d->params, args.count};
	return c;
}

static uai_event get_event(reader *r) {
	uai_event e;
	e.kind = (uai_event_kind)get_u8(r);
	e.tick = get_u64(r);
	e.agent = get_u64(r);
	e.subject = get_text(r);
	e.outcome = (uai_outcome)get_u8(r);
	e.target = get_value(r);
	e.file = get_text(r);
	e.line = (int)get_u32(r);
	e.json = get_text(r);
	return e;
}

static size_t get_changes(reader *r, uai_change *into) {
	const char *key = get_text(r);
	size_t count = get_u32(r);
	for (size_t i = 0; into && i < count; i++) {
		into[i].key = key;
		into[i].entity = get_u64(r);
		into[i].value = get_value(r);
	}
	return count;
}

static uai_status take_news(session *s, uai_news *news) {
	const reader whole = {s->unread.data, s->unread.size, &s->news};
	reader fields;
	unsigned kind = 0;
	uai_news all = {0};
	reuse(&s->news);
	for (reader packet = whole; next_message(&packet, &kind, &fields);) {
		all.command_count += kind == COMMAND;
		all.event_count += kind == EVENT;
		all.change_count += kind == COLUMN ? get_changes(&fields, NULL) : 0;
	}
	uai_command *command = allocate(&s->news, all.command_count, sizeof *command);
	uai_event *event = allocate(&s->news, all.event_count, sizeof *event);
	uai_change *change = allocate(&s->news, all.change_count, sizeof *change);
	all.commands = command;
	all.events = event;
	all.changes = change;
	bool whole_news = !s->unread.failed && command && event && change;
	for (reader packet = whole; whole_news && next_message(&packet, &kind, &fields);) {
		if (kind == COMMAND) {
			*command++ = get_command(s, &fields);
		} else if (kind == EVENT) {
			*event++ = get_event(&fields);
		} else {
			change += get_changes(&fields, change);
		}
	}
	empty(&s->unread);
	if (!whole_news || s->news.failed) {
		return no_memory();
	}
	*news = all;
	return UAI_OK;
}

/* The news is empty unless all goes well. */
static uai_status enter_for_news(uai_world world, uai_news *news, session **s) {
	if (news == NULL) {
		return fail(UAI_REFUSED, "there is no place for the news");
	}
	*news = (uai_news){0};
	return enter(world, s);
}

uai_status uai_take_news(uai_world world, uai_news *news) {
	session *s = NULL;
	uai_status status = enter_for_news(world, news, &s);
	return s ? leave(s, take_news(s, news)) : status;
}

uai_status uai_tick(uai_world world, double seconds, uai_news *news) {
	session *s = NULL;
	uai_status status = enter_for_news(world, news, &s);
	if (s == NULL) {
		return status;
	}
	put_f64(begin_request(s, TICK), seconds);
	status = exchange(s, NULL);
	return leave(s, status == UAI_OK ? take_news(s, news) : status);
}

uai_status uai_finish(uai_world world, uai_entity agent, uint64_t id, bool success) {
	session *s = NULL;
	uai_status status = enter(world, &s);
	if (s == NULL) {
		return status;
	}
	buffer *b = begin_request(s, FINISH);
	put_u64(b, agent);
	put_u64(b, id);
	put_u8(b, success);
	return leave(s, hold(s));
}

/* Starts a WRITE or a READ, and leaves s NULL if it cannot. */
static uai_status begin_column(uai_world world, unsigned kind, const char *key, bool has_arrays, size_t n,
                               session **s) {
	if (n > 0 && !has_arrays) {
		return fail(UAI_REFUSED, "a column's entities or values are NULL");
	}
	uai_status status = enter(world, s);
	if (*s) {
		put_text(begin_request(*s, kind), key);
		put_u32(&(*s)->request, n);
	}
	return status;
}

uai_status uai_write(uai_world world, const char *key, const uai_entity *of, const uai_value *from, size_t n) {
	session *s = NULL;
	uai_status status = begin_column(world, WRITE, key, of && from, n, &s);
	for (size_t i = 0; s && i < n; i++) {
		put_u64(&s->request, of[i]);
		put_value(&s->request, &from[i]);
	}
	return s ? leave(s, exchange(s, NULL)) : status;
}

static uai_status write_plain(uai_world world, const char *key, const uai_entity *of, const void *from, size_t n,
                              uai_type type, size_t size) {
	session *s = NULL;
	uai_status status = begin_column(world, WRITE, key, of && from, n, &s);
	if (s == NULL) {
		return status;
	}
	put_rows(&s->request, of, type, from, size, n);
	return leave(s, exchange(s, NULL));
}

uai_status uai_write_numbers(uai_world world, const char *key, const uai_entity *of, const double *from, size_t n) {
	return write_plain(world, key, of, from, n, UAI_NUMBER, sizeof *from);
}

uai_status uai_write_vectors(uai_world world, const char *key, const uai_entity *of, const uai_vector *from, size_t n) {
	return write_plain(world, key, of, from, n, UAI_VECTOR, sizeof *from);
}

uai_status uai_read(uai_world world, const char *key, const uai_entity *of, uai_value *into, size_t n) {
	session *s = NULL;
	uai_status status = begin_column(world, READ, key, of && into, n, &s);
	uai_value values = uai_nil();
	if (s) {
		put_raw(&s->request, of, n * sizeof *of);
		status = exchange(s, &values);
	}
	for (size_t i = 0; into && i < n; i++) {
		into[i] = values.type == UAI_LIST && status == UAI_OK ? values.as.list.items[i] : uai_nil();
	}
	return s ? leave(s, status) : status;
}

uai_status uai_set(uai_world world, const char *key, uai_entity entity, uai_value value) {
	return uai_write(world, key, &entity, &value, 1);
}

uai_status uai_get(uai_world world, const char *key, uai_entity entity, uai_value *value) {
	uai_value unwanted;
	return uai_read(world, key, &entity, value ? value : &unwanted, 1);
}
