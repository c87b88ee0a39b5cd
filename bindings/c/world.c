/* The handles that keep a closed world, a second thread or a forked child from doing harm. */
#include "uai_private.h"

#include <stdatomic.h>
#include <stdlib.h>

#ifdef _WIN32
#include <windows.h>
#else
#include <pthread.h>
#endif

enum { MAX_WORLDS = 4096 };

static bool forked;

#ifdef _WIN32
/* Go's threads outlive a FreeLibrary, and would crash the game once their code was gone. */
__attribute__((constructor)) static void pin(void) {
	HMODULE self;
	GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_PIN | GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, (LPCWSTR)&forked, &self);
}
#else
static void note_fork(void) { forked = true; }

/* A forked child has none of Go's threads, and would wait for them for ever. */
__attribute__((constructor)) static void watch_forks(void) { pthread_atfork(NULL, NULL, note_fork); }
#endif

/*
 * A slot's owner is 0 if it is free, and else its world's id, plus 1 while that is busy. An id is even, says
 * which slot it has, and is never given twice.
 */
static struct {
	_Atomic uint64_t owner;
	session *session;
} slots[MAX_WORLDS];

static _Atomic uint64_t opened;

static size_t slot_of(uai_world world) { return (size_t)(world.id / 2 % MAX_WORLDS); }

static uai_status refuse_child(void) { return fail(UAI_CLOSED, "uai does not work in a forked child"); }

uai_status claim(session **s) {
	if (forked) {
		return refuse_child();
	}
	uint64_t first = (atomic_fetch_add(&opened, 1) + 1) * MAX_WORLDS;
	for (size_t slot = 0; slot < MAX_WORLDS; slot++) {
		uint64_t free_slot = 0;
		uint64_t id = 2 * (first + slot);
		if (!atomic_compare_exchange_strong(&slots[slot].owner, &free_slot, id + 1)) {
			continue;
		}
		*s = calloc(1, sizeof **s);
		if (*s == NULL) {
			atomic_store(&slots[slot].owner, 0);
			return no_memory();
		}
		(*s)->handle.id = id;
		(*s)->number = uaiPrivateOpen(*s);
		slots[slot].session = *s;
		return UAI_OK;
	}
	return fail(UAI_REFUSED, "4,096 worlds are open already");
}

uai_status enter(uai_world world, session **s) {
	if (forked) {
		return refuse_child();
	}
	uint64_t owner = world.id;
	bool is_id = world.id != 0 && world.id % 2 == 0;
	if (is_id && atomic_compare_exchange_strong(&slots[slot_of(world)].owner, &owner, world.id + 1)) {
		*s = slots[slot_of(world)].session;
		return UAI_OK;
	}
	if (is_id && owner == world.id + 1) {
		return fail(UAI_BUSY, "the world is in use, by another thread or by the call that led to this callback");
	}
	return fail(UAI_CLOSED, "the world is closed, or never was open");
}

uai_status leave(session *s, uai_status status) {
	atomic_store_explicit(&slots[slot_of(s->handle)].owner, s->handle.id, memory_order_release);
	return status;
}

void destroy(session *s) {
	size_t slot = slot_of(s->handle);
	uaiPrivateClose(s);
	free(s->request.data);
	free(s->reply.data);
	free(s->answer.data);
	free(s->unread.data);
	release(&s->lasting);
	release(&s->results);
	release(&s->news);
	release(&s->asked);
	free(s);
	atomic_store(&slots[slot].owner, 0);
}

uai_status uai_close(uai_world world) {
	session *s = NULL;
	uai_status status = enter(world, &s);
	if (s) {
		destroy(s);
	}
	return status;
}
