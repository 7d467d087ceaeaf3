@tool
extends RefCounted
## A number for each cell: a cost or a height. It asks the game about a cell once.

const Crossings := preload("crossings.gd")

var _ask: Callable
var _plain: float
var _least: float
var _most: float
var _known := {}
var _crossings := Crossings.new()


## An answer is kept from [param least] to [param most], and one that is no number is [param plain].
func _init(ask: Callable, plain: float, least: float, most: float) -> void:
	_ask = ask
	_plain = plain
	_least = least
	_most = most


func at(x: int, y: int) -> float:
	var cell := Vector2i(x, y)
	if not _known.has(cell):
		var value: float = _ask.call(cell)
		_known[cell] = _plain if is_nan(value) else clampf(value, _least, _most)
	return _known[cell]


## The sum of each cell's value times the length that a-b has on it: its cost.
func along(ax: float, ay: float, bx: float, by: float) -> float:
	var sum := 0.0
	_crossings.start(ax, ay, bx, by)
	while _crossings.next():
		sum += at(_crossings.x, _crossings.y) * (_crossings.left - _crossings.entered)
	return sqrt((ax - bx) * (ax - bx) + (ay - by) * (ay - by)) * sum


func along_line(line: PackedFloat64Array) -> float:
	var sum := 0.0
	for i in range(2, line.size(), 2):
		sum += along(line[i - 2], line[i - 1], line[i], line[i + 1])
	return sum
