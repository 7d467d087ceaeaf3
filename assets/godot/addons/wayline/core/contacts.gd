@tool
extends RefCounted
## The walls to either side of the segments of a chain: how far, where, and which way. A segment is nearest to a wall at
## one of its ends or at a corner of the wall. Its far end is the next segment's start, so each side has two contacts.

const Walls := preload("walls.gd")

## A wall that is more nearly ahead or behind than this, as a cosine, is beside another segment.
const LEAST_FACING := 0.3
## Along a straight wall many contacts tie. Within this the first wins, so that rounding does not choose.
const TIE := 1e-9

## Four for each segment: the nearest wall to its start and the nearest corner beside it, on the side of its direction's
## perp and then on the other. It is negative if the segment cuts into the wall, and infinite if there is none.
var distance := PackedFloat64Array()
## The place of each on its segment, from 0 to 1.
var share := PackedFloat64Array()
## The direction that leads away from the wall.
var away_x := PackedFloat64Array()
var away_y := PackedFloat64Array()

var _walls: Walls
var _reach: float
# Of the segment at hand.
var _first: int
var _x: float
var _y: float
var _along_x: float
var _along_y: float
var _normal_x: float
var _normal_y: float
var _sign_x: float
var _sign_y: float
var _per_length_squared: float


## For so many segments, and the walls within [param reach] of them.
func _init(segments: int, walls: Walls, reach: float) -> void:
	share.resize(4 * segments)
	share.fill(0.0)
	away_x = share.duplicate()
	away_y = share.duplicate()
	distance.resize(4 * segments)
	distance.fill(INF)
	_walls = walls
	_reach = reach


## Finds those of a-b, which is segment number [param segment].
func find(segment: int, ax: float, ay: float, bx: float, by: float) -> void:
	_first = 4 * segment
	_x = ax
	_y = ay
	_along_x = bx - ax
	_along_y = by - ay
	_per_length_squared = 1.0 / (_along_x * _along_x + _along_y * _along_y)
	_normal_x = -_along_y * sqrt(_per_length_squared)
	_normal_y = _along_x * sqrt(_per_length_squared)
	_sign_x = signf(_normal_x + TIE)
	_sign_y = signf(_normal_y + TIE)
	var left := floori(minf(ax, bx) - _reach + 0.5)
	var right := floori(maxf(ax, bx) + _reach + 0.5)
	var top := floori(minf(ay, by) - _reach + 0.5)
	var bottom := floori(maxf(ay, by) + _reach + 0.5)
	var column := floori((ax + bx) * 0.5 + 0.5)
	var own := 1 << column - left
	for y in range(top, bottom + 1):
		var row := _walls.in_row(y, left, right)
		# In each row, the first wall to the left and to the right hide the others.
		if row & own - 1:
			var x := column - 1
			while not row >> x - left & 1:
				x -= 1
			_offer(x, y, 0.5)
		if row >= 2 * own:
			var x := column + 1
			while not row >> x - left & 1:
				x += 1
			_offer(x, y, 0.5)
		if row & own:
			_offer(column, y, 0.5)
	var ends := _walls.cliffs(left, top, right, bottom)
	for i in range(0, ends.size(), 4):
		_offer(ends[i], ends[i + 1], 0.0)
		_offer(ends[i + 2], ends[i + 3], 0.0)
		_offer(clampf(ax, ends[i], ends[i + 2]), clampf(ay, ends[i + 1], ends[i + 3]), 0.0)


# A square around a centre, or with no size a point.
func _offer(centre_x: float, centre_y: float, half_side: float) -> void:
	var x := _x - centre_x
	var y := _y - centre_y
	var at := _first
	var inwards := -1.0
	if x * _normal_x + y * _normal_y > 0.0:
		at += 2
		inwards = 1.0

	var from_corner_x := x - half_side * inwards * _sign_x
	var from_corner_y := y - half_side * inwards * _sign_y
	var across := (from_corner_x * _normal_x + from_corner_y * _normal_y) * inwards
	# No part of it is nearer than this corner is to the segment's line.
	if across >= _reach or across >= maxf(distance[at], distance[at + 1]):
		return
	if across < distance[at + 1] - TIE:
		var place := -(from_corner_x * _along_x + from_corner_y * _along_y) * _per_length_squared
		if place >= -TIE and place <= 1.0 + TIE:
			share[at + 1] = place
			_note(at + 1, across, _normal_x * inwards, _normal_y * inwards)

	x -= clampf(x, -half_side, half_side)
	y -= clampf(y, -half_side, half_side)
	var squared := x * x + y * y
	var nearest := minf(distance[at], _reach)
	if squared == 0.0:
		if across < nearest:
			_note(at, across, _normal_x * inwards, _normal_y * inwards)
	elif nearest > 0.0 and squared < nearest * nearest - TIE:
		var apart := sqrt(squared)
		if (x * _normal_x + y * _normal_y) * inwards >= LEAST_FACING * apart:
			_note(at, apart, x / apart, y / apart)


func _note(at: int, apart: float, x: float, y: float) -> void:
	distance[at] = apart
	away_x[at] = x
	away_y[at] = y
