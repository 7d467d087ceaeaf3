@tool
extends RefCounted
## The cells that a segment passes over, in order. Where it goes through a corner, one of the cells beside it comes
## too, with no length.

## The cell, after each call of [method next] that returns true.
var x: int
var y: int
## The shares of the segment at which that cell is entered and left.
var entered: float
var left: float

var _start_x: float
var _start_y: float
var _along_x: float
var _along_y: float
var _step_x: int
var _step_y: int
# The shares at which the segment leaves the cell's column and its row.
var _by_x: float
var _by_y: float
var _has_started: bool


func start(ax: float, ay: float, bx: float, by: float) -> void:
	x = floori(ax + 0.5)
	y = floori(ay + 0.5)
	left = 0.0
	_start_x = ax
	_start_y = ay
	_along_x = bx - ax
	_along_y = by - ay
	_step_x = -1 if _along_x < 0.0 else 1
	_step_y = -1 if _along_y < 0.0 else 1
	_by_x = INF if _along_x == 0.0 else (x + _step_x * 0.5 - ax) / _along_x
	_by_y = INF if _along_y == 0.0 else (y + _step_y * 0.5 - ay) / _along_y
	_has_started = false


func next() -> bool:
	if left >= 1.0:
		return false
	if not _has_started:
		_has_started = true
	elif _by_x < _by_y:
		x += _step_x
		_by_x = (x + _step_x * 0.5 - _start_x) / _along_x
	else:
		y += _step_y
		_by_y = (y + _step_y * 0.5 - _start_y) / _along_y
	entered = left
	var edge := minf(_by_x, _by_y)
	left = maxf(edge, entered) if edge < 1.0 else 1.0
	return true
