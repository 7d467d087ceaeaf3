@tool
extends RefCounted
## Spreads work over frames. Each long loop has `if clock.is_late(): await clock.resumed`.

signal resumed

const NO_DEADLINE := 1 << 62

# In microseconds since the engine started.
var _deadline := 0
# The signal on which each waiting function's caller waits in turn.
var _returns: Array[Signal] = []


func is_late() -> bool:
	return Time.get_ticks_usec() > _deadline


## Lets the work go on for about [param microseconds], or to its end if that is negative. It says whether it has ended.
func resume(microseconds: int) -> bool:
	_deadline = NO_DEADLINE if microseconds < 0 else Time.get_ticks_usec() + microseconds
	resumed.emit()
	_returns = _returns.filter(func(known: Signal) -> bool: return is_instance_id_valid(known.get_object_id()))
	var waiting := resumed.get_connections()
	var has_ended := waiting.is_empty()
	while not waiting.is_empty():
		_returns.append(Signal(instance_from_id(waiting[0].callable.get_object_id()), &"completed"))
		waiting = _returns[-1].get_connections()
	return has_ended


## Every function that waits. Godot frees the variables of one only if its object goes first, so hold these while
## dropping work that has not ended. For the same reason, no function that waits may be static.
func waiting_functions() -> Array[RefCounted]:
	var functions: Array[RefCounted] = []
	for known: Signal in _returns + [resumed]:
		if is_instance_id_valid(known.get_object_id()):
			for connection: Dictionary in known.get_connections():
				functions.append(instance_from_id(connection.callable.get_object_id()))
	return functions
