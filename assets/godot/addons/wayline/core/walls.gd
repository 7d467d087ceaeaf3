@tool
extends RefCounted
## Exact distances to the walls around one path. A wall is the unit square around its cell's centre, and a cliff counts
## as a wall. It asks the game about four cells of a row at a time, when they are first needed.

const Field := preload("field.gd")
const Point := preload("point.gd")

## No shape looks further than this beyond the box around its path, in cells.
const SURROUNDINGS := 40
## A block of four cells has a bit for each wall, then for each cliff to the right of a cell, then for each below one.
const WALL := 0x1
const EAST := 0x10
const SOUTH := 0x100
const KNOWN := 0x1000

var _is_wall: Callable
var _heights: Field
var _climb: float
# The outermost cells. All beyond them is wall.
var _left: int
var _top: int
var _right: int
var _bottom: int
var _blocks_in_row: int
var _blocks := PackedInt32Array()


## [param heights] may be null. Neighbours that differ by more than [param climb] have a cliff between them.
func _init(is_wall: Callable, heights: Field, climb: float, cells: Rect2i) -> void:
	_is_wall = is_wall
	_heights = heights
	_climb = climb
	_left = (cells.position.x - SURROUNDINGS) & ~3
	_right = (cells.end.x + SURROUNDINGS) | 3
	_top = cells.position.y - SURROUNDINGS
	_bottom = cells.end.y + SURROUNDINGS
	_blocks_in_row = (_right + 1 - _left) >> 2
	_blocks.resize(_blocks_in_row * (_bottom + 1 - _top))
	_blocks.fill(0)


## The least distance from the segment a-b to a wall, or [param limit] if no wall is nearer.
func clearance(a: Point, b: Point, limit: float) -> float:
	return _nearest(a.x, a.y, b.x, b.y, limit, Point.TINY)


func is_clear(a: Point, b: Point, distance: float) -> bool:
	return _nearest(a.x, a.y, b.x, b.y, distance, distance) >= distance


func line_clearance(line: PackedFloat64Array, limit: float) -> float:
	return _part_clearance(line, 0, (line.size() >> 1) - 1, limit)


## A bit for each wall of row [param y] from [param first] to [param last], which are at most 48 cells.
func in_row(y: int, first: int, last: int) -> int:
	var walls := 0
	for x in range(last & ~3, (first & ~3) - 1, -4):
		walls = walls << 4 | _block(x, y) & 0xf
	return walls >> (first & 3) & (2 << last - first) - 1


## The corners of the walls in a box of cells, as two numbers each.
func corners(left: int, top: int, right: int, bottom: int) -> PackedFloat64Array:
	var points := PackedFloat64Array()
	for first in range(left, right + 1, 48):
		var above := 0
		for y in range(top, bottom + 2):
			var row := in_row(y, first, mini(first + 47, right)) if y <= bottom else 0
			var found := row | above | (row | above) << 1
			var x := first - 0.5
			while found != 0:
				if found & 1:
					points.append(x)
					points.append(y - 0.5)
				found >>= 1
				x += 1.0
			above = row
	return points


## Both ends of each cliff at the cells of a box, as four numbers.
func cliffs(left: int, top: int, right: int, bottom: int) -> PackedFloat64Array:
	var ends := PackedFloat64Array()
	if _heights == null:
		return ends
	for y in range(top - 1, bottom + 1):
		var any := 0
		for x in range((left - 1) & ~3, right + 1, 4):
			any |= _block(x, y)
		if any & 0xff0 == 0:
			continue
		for x in range(left - 1, right + 1):
			if _block(x & ~3, y) >> (x & 3) & EAST:
				ends.append_array([x + 0.5, y - 0.5, x + 0.5, y + 0.5])
		for x in range(left - 1, right + 1):
			if _block(x & ~3, y) >> (x & 3) & SOUTH:
				ends.append_array([x - 0.5, y + 0.5, x + 0.5, y + 0.5])
	return ends


func _block(first: int, y: int) -> int:
	if first < _left or first > _right or y < _top or y > _bottom:
		return 0xf
	var index := (y - _top) * _blocks_in_row + ((first - _left) >> 2)
	var block := _blocks[index]
	if block != 0:
		return block
	block = KNOWN
	for bit in 4:
		var x := first + bit
		if _is_wall.call(Vector2i(x, y)):
			block |= WALL << bit
		elif _heights != null:
			# The edge of a wall is no cliff as well.
			var own := _heights.at(x, y)
			if absf(own - _heights.at(x + 1, y)) > _climb and not _is_wall.call(Vector2i(x + 1, y)):
				block |= EAST << bit
			if absf(own - _heights.at(x, y + 1)) > _climb and not _is_wall.call(Vector2i(x, y + 1)):
				block |= SOUTH << bit
	_blocks[index] = block
	return block


func _part_clearance(line: PackedFloat64Array, first: int, last: int, limit: float) -> float:
	var ax := line[2 * first]
	var ay := line[2 * first + 1]
	var bx := line[2 * last]
	var by := line[2 * last + 1]
	var dx := bx - ax
	var dy := by - ay
	var squared := maxf(dx * dx + dy * dy, Point.TINY)
	# No point is further from the chord than this, so one query along it often settles them all.
	var deviation := 0.0
	for i in range(2 * first + 2, 2 * last, 2):
		var fraction := clampf(((line[i] - ax) * dx + (line[i + 1] - ay) * dy) / squared, 0.0, 1.0)
		var x := line[i] - (ax + dx * fraction)
		var y := line[i + 1] - (ay + dy * fraction)
		deviation = maxf(deviation, x * x + y * y)
	deviation = sqrt(deviation)
	if deviation < 1e-12:
		return _nearest(ax, ay, bx, by, limit, Point.TINY)
	var wide := limit + deviation
	if deviation < limit + 1.0 and _nearest(ax, ay, bx, by, wide, wide) >= wide:
		return limit
	var middle := (first + last + 1) >> 1
	return _part_clearance(line, middle, last, _part_clearance(line, first, middle, limit))


# Any wall nearer than near_enough ends the search.
func _nearest(ax: float, ay: float, bx: float, by: float, nearest: float, near_enough: float) -> float:
	var low_y := minf(ay, by)
	var high_y := maxf(ay, by)
	var x_per_y := (bx - ax) / (by - ay)
	var is_slanted := is_finite(x_per_y)
	var one := ax
	var other := bx
	for y in range(ceili(low_y - nearest - 0.5), floori(high_y + nearest + 0.5) + 1):
		if nearest < near_enough:
			break
		# Only the part of the segment that is within reach of this row matters.
		var reach := nearest + 0.5
		if is_slanted:
			one = ax + (clampf(y - reach, low_y, high_y) - ay) * x_per_y
			other = ax + (clampf(y + reach, low_y, high_y) - ay) * x_per_y
		var first := ceili(minf(one, other) - reach)
		var last := floori(maxf(one, other) + reach)
		for start in range(first & ~3, last + 1, 4):
			var block := _block(start, y)
			if block == KNOWN:
				continue
			for x in range(maxi(start, first), mini(start + 3, last) + 1):
				var cell := block >> (x & 3)
				if cell & WALL:
					nearest = minf(nearest, _to_box(ax - x, ay - y, bx - x, by - y, 0.5, 0.5))
				if cell & EAST:
					nearest = minf(nearest, _to_box(ax - (x + 0.5), ay - y, bx - (x + 0.5), by - y, 0.0, 0.5))
				if cell & SOUTH:
					nearest = minf(nearest, _to_box(ax - x, ay - (y + 0.5), bx - x, by - (y + 0.5), 0.5, 0.0))
	return nearest


# The distance from a segment to the box that reaches so far from the origin.
func _to_box(ax: float, ay: float, bx: float, by: float, half_x: float, half_y: float) -> float:
	var dx := bx - ax
	var dy := by - ay
	var offset := ay * dx - ax * dy
	if absf(offset) <= absf(dy) * half_x + absf(dx) * half_y:
		if minf(ax, bx) <= half_x and minf(ay, by) <= half_y and maxf(ax, bx) >= -half_x and maxf(ay, by) >= -half_y:
			return 0.0
	# They are nearest at an end of the segment, or at the corner that faces it.
	var x := maxf(absf(ax) - half_x, 0.0)
	var y := maxf(absf(ay) - half_y, 0.0)
	var least := x * x + y * y
	x = maxf(absf(bx) - half_x, 0.0)
	y = maxf(absf(by) - half_y, 0.0)
	least = minf(least, x * x + y * y)
	x = -half_x if dy * offset > 0.0 else half_x
	y = -half_y if dx * offset < 0.0 else half_y
	var along := (x - ax) * dx + (y - ay) * dy
	var squared := dx * dx + dy * dy
	if along > 0.0 and along < squared:
		x -= ax + dx * (along / squared)
		y -= ay + dy * (along / squared)
		least = minf(least, x * x + y * y)
	return sqrt(least)
