#include "uai_private.h"

#include <string.h>

uai_value uai_nil(void) { return (uai_value){.type = UAI_NIL}; }
uai_value uai_of_bool(bool boolean) { return (uai_value){.type = UAI_BOOL, .as.boolean = boolean}; }
uai_value uai_of_number(double number) { return (uai_value){.type = UAI_NUMBER, .as.number = number}; }
uai_value uai_of_text(const char *text) { return text ? (uai_value){.type = UAI_TEXT, .as.text = text} : uai_nil(); }
uai_value uai_of_vector(uai_vector vector) { return (uai_value){.type = UAI_VECTOR, .as.vector = vector}; }
uai_value uai_of_entity(uai_entity entity) { return (uai_value){.type = UAI_ENTITY, .as.entity = entity}; }
uai_value uai_of_object(uint64_t object) { return (uai_value){.type = UAI_OBJECT, .as.object = object}; }

uai_value uai_of_list(const uai_value *items, size_t count) {
	return (uai_value){.type = UAI_LIST, .as.list = {items, count}};
}

uai_value uai_arg(const uai_args *args, const char *name) {
	for (size_t i = 0; args && name && i < args->count; i++) {
		if (strcmp(args->names[i], name) == 0) {
			return args->values[i];
		}
	}
	return uai_nil();
}
