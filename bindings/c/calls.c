/* The protocol's calls, each with its types. */
#include "uai_private.h"

#include <string.h>

/* A call that is being written. Its session is NULL if the world could not be entered. */
typedef struct call {
	session *s;
	uai_status status;
	uai_value result;
} call;

/* The caller writes `more` arguments after the `given` ones. */
static call begin(uai_world world, const char *name, const uai_value *args, size_t given, size_t more) {
	call c = {0};
	c.status = given > 0 && args == NULL ? fail(UAI_REFUSED, "the arguments are NULL") : enter(world, &c.s);
	if (c.s) {
		buffer *b = begin_request(c.s, CALL);
		put_text(b, name);
		put_u32(b, given + more);
		for (size_t i = 0; args && i < given; i++) {
			put_value(b, &args[i]);
		}
	}
	return c;
}

/* The world is still entered afterwards. The result is nil if it fails. */
static void send_call(call *c) {
	if (c->s) {
		c->status = exchange(c->s, &c->result);
	}
	if (c->status != UAI_OK) {
		c->result = uai_nil();
	}
}

static uai_status end(const call *c) { return c->s ? leave(c->s, c->status) : c->status; }

static uai_status send_and_end(call *c) {
	send_call(c);
	return end(c);
}

static call make(uai_world world, const char *name, const uai_value *args, size_t count) {
	call c = begin(world, name, args, count, 0);
	send_and_end(&c);
	return c;
}

static call make_with(uai_world world, const char *name, uai_value arg) { return make(world, name, &arg, 1); }

uai_status uai_call(uai_world world, const char *name, const uai_value *args, size_t count, uai_value *result) {
	call c = make(world, name, args, count);
	if (result) {
		*result = c.result;
	}
	return c.status;
}

static uai_status give_entity(call c, uai_entity *entity) {
	if (entity) {
		*entity = c.result.as.entity;
	}
	return c.status;
}

/* `from` is NULL for a call that takes only traits. */
static uai_status spawn(uai_world world, const char *name, const uai_value *from, const uai_traits *traits,
                        uai_entity *entity) {
	const uai_traits t = traits ? *traits : (uai_traits){0};
	const uai_value args[] = {from ? *from : uai_nil(), uai_of_text(t.name), uai_of_text(t.team),
	                          t.position ? uai_of_vector(*t.position) : uai_nil()};
	call c = from ? begin(world, name, args, 4, 1) : begin(world, name, args + 1, 3, 1);
	if (c.s) {
		put_names(&c.s->request, t.tags);
	}
	send_and_end(&c);
	return give_entity(c, entity);
}

uai_status uai_spawn(uai_world world, const char *ai, const uai_traits *traits, uai_entity *entity) {
	const uai_value from = uai_of_text(ai);
	return spawn(world, "spawn", &from, traits, entity);
}

uai_status uai_spawn_prefab(uai_world world, const char *prefab, const uai_traits *traits, uai_entity *entity) {
	const uai_value from = uai_of_text(prefab);
	return spawn(world, "spawn_prefab", &from, traits, entity);
}

uai_status uai_add(uai_world world, const uai_traits *traits, uai_entity *entity) {
	return spawn(world, "add", NULL, traits, entity);
}

uai_status uai_emit(uai_world world, const char *tag, uai_vector at, double radius, double seconds,
                    uai_entity *entity) {
	const uai_value args[] = {uai_of_text(tag), uai_of_vector(at), uai_of_number(radius), uai_of_number(seconds)};
	return give_entity(make(world, "emit", args, 4), entity);
}

uai_status uai_remove(uai_world world, uai_entity entity) {
	return make_with(world, "remove", uai_of_entity(entity)).status;
}

uai_status uai_set_ai(uai_world world, uai_entity entity, const char *ai) {
	const uai_value args[] = {uai_of_entity(entity), uai_of_text(ai)};
	return make(world, "set_ai", args, 2).status;
}

uai_status uai_turn(uai_world world, uai_entity agent, uai_outcome *outcome) {
	const uai_value arg = uai_of_entity(agent);
	call c = begin(world, "turn", &arg, 1, 0);
	send_call(&c);
	const char *status = c.result.as.text ? c.result.as.text : "failure";
	if (outcome && strcmp(status, "running") == 0) {
		*outcome = UAI_NO_OUTCOME;
	} else if (outcome) {
		*outcome = strcmp(status, "success") == 0 ? UAI_SUCCEEDED : UAI_FAILED;
	}
	return end(&c);
}

uai_status uai_explain(uai_world world, uai_entity agent, const char **json) {
	call c = make_with(world, "explain", uai_of_entity(agent));
	if (json) {
		*json = c.result.as.text;
	}
	return c.status;
}

uai_status uai_reload(uai_world world, const uai_file *files) {
	call c = begin(world, "reload", NULL, 0, 1);
	if (c.s) {
		put_files(&c.s->request, files);
	}
	return send_and_end(&c);
}

uai_status uai_set_variants(uai_world world, const char *const *variants) {
	call c = begin(world, "set_variants", NULL, 0, 1);
	if (c.s) {
		put_names(&c.s->request, variants);
	}
	return send_and_end(&c);
}

uai_status uai_snapshot(uai_world world, uai_bytes *snapshot) {
	call c = make(world, "snapshot", NULL, 0);
	if (snapshot) {
		*snapshot = c.result.as.bytes;
	}
	return c.status;
}

uai_status uai_restore(uai_world world, uai_bytes snapshot, const uai_restored **entities, size_t *count) {
	const uai_value arg = {.type = UAI_BYTES, .as.bytes = snapshot};
	call c = begin(world, "restore", &arg, 1, 0);
	send_call(&c);
	const uai_values pairs = c.result.as.list;
	uai_restored *all = c.status == UAI_OK ? allocate(&c.s->results, pairs.count / 2, sizeof *all) : NULL;
	for (size_t i = 0; all && i < pairs.count / 2; i++) {
		all[i] = (uai_restored){pairs.items[2 * i].as.entity, pairs.items[2 * i + 1].as.entity};
	}
	if (c.status == UAI_OK && all == NULL) {
		c.status = no_memory();
	}
	if (entities) {
		*entities = all;
	}
	if (count) {
		*count = all ? pairs.count / 2 : 0;
	}
	return end(&c);
}

uai_status uai_checkpoint(uai_world world, uint32_t slot) {
	return make_with(world, "checkpoint", uai_of_number(slot)).status;
}

uai_status uai_rewind(uai_world world, uint32_t slot) {
	const uai_value arg = uai_of_number(slot);
	call c = begin(world, "rewind", &arg, 1, 0);
	send_call(&c);
	if (c.status == UAI_OK) {
		empty(&c.s->unread);
	}
	return end(&c);
}

uai_status uai_checksum(uai_world world, uint64_t *sum) {
	call c = make(world, "checksum", NULL, 0);
	if (sum) {
		*sum = c.result.as.object;
	}
	return c.status;
}
