/* One request, and its reply. */
#include "uai_private.h"

void guarded(const session *s, void (*run)(void *), void (*failed)(void *, const char *), void *context) {
	if (s->guard) {
		s->guard(run, failed, context);
	} else {
		run(context);
	}
}

typedef struct telling {
	const session *s;
	uai_diagnostic diagnostic;
} telling;

static void tell(void *context) {
	const telling *t = context;
	t->s->on_diagnostic(t->s->diagnostic_data, &t->diagnostic);
}

static void ignore(void *context, const char *message) {
	(void)context;
	(void)message;
}

static uai_diagnostic take_diagnostic(const session *s, reader *r) {
	telling t = {.s = s};
	t.diagnostic.is_error = get_u8(r) != 0;
	t.diagnostic.file = get_text(r);
	t.diagnostic.line = (int)get_u32(r);
	t.diagnostic.column = (int)get_u32(r);
	t.diagnostic.code = get_text(r);
	t.diagnostic.message = get_text(r);
	t.diagnostic.hint = get_text(r);
	if (s->on_diagnostic) {
		guarded(s, tell, ignore, &t);
	}
	return t.diagnostic;
}

static uai_status take_error(reader *r, const uai_diagnostic *first) {
	uai_status status = (uai_status)get_u8(r);
	get_u32(r);
	fail(status, get_text(r));
	if (first->is_error) {
		note_place(first);
	}
	return status;
}

buffer *begin_request(session *s, unsigned kind) {
	s->held = s->request.size;
	s->begun = begin_message(&s->request, kind);
	return &s->request;
}

void uai_private_reply(session *s, const uint8_t *reply, size_t size) {
	empty(&s->reply);
	put_raw(&s->reply, reply, size);
}

static uai_status take_reply(session *s, uai_value *result) {
	uai_status status = UAI_OK;
	uai_diagnostic first = {0};
	reader packet = {s->reply.data, s->reply.size, &s->results};
	reader fields;
	unsigned kind = 0;
	for (const uint8_t *from = packet.at; next_message(&packet, &kind, &fields); from = packet.at) {
		if (kind == COMMAND || kind == EVENT || kind == COLUMN) {
			put_raw(&s->unread, from, (size_t)(packet.at - from));
		} else if (kind == RESULT && result) {
			*result = get_value(&fields);
		} else if (kind == FAILURE) {
			status = take_error(&fields, &first);
		} else if (kind == DIAGNOSTIC) {
			uai_diagnostic next = take_diagnostic(s, &fields);
			first = first.is_error ? first : next;
		}
	}
	return s->results.failed ? no_memory() : status;
}

uai_status hold(session *s) {
	end_message(&s->request, s->begun);
	if (!s->request.failed) {
		return UAI_OK;
	}
	s->request.size = s->held;
	s->request.failed = false;
	return no_memory();
}

uai_status exchange(session *s, uai_value *result) {
	if (hold(s) != UAI_OK) {
		return UAI_NO_MEMORY;
	}
	/* A panic in the Go half leaves this as it is. */
	s->reply.size = SIZE_MAX;
	uaiPrivateExchange(s);
	empty(&s->request);
	reuse(&s->results);
	if (s->reply.size == SIZE_MAX) {
		return fail(UAI_BUG, "uai has a bug: it gave no reply");
	}
	return s->reply.failed ? no_memory() : take_reply(s, result);
}
