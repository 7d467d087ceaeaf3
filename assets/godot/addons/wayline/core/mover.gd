@tool
extends RefCounted
## Makes space for the arcs of a rounded line. A path hugs the walls, which would make most turns tight. So its corners
## are moved, merged and dropped, in ever smaller steps, wherever that widens a turn or shortens the line and brings no
## leg nearer to a wall.

const Clock := preload("clock.gd")
const Outline := preload("outline.gd")
const Point := preload("point.gd")
const Room := preload("room.gd")
const Rounded := preload("rounded.gd")

const Turn := Rounded.Turn

## The steps by which corners move, in tiles.
const STEPS: Array[float] = [4.0, 2.0, 1.0, 0.5, 0.25, 0.125]
## The most passes over the corners at each step.
const PASSES := 3
## Among costs there are many more corners, and one more pass gains little.
const PASSES_AMONG_COSTS := 2
## What a tile of length costs, where a tile of arc that a turn lacks costs 1.
const LENGTH_COST := 0.1
## What a tile of arc costs. Without it, the line would swing far out to widen one turn a little.
const ARC_COST := 2.5
## A corner moves many times, so each move has only this share of the slack in cost.
const MOVE_SLACK := 0.1
## Of changes that cost within this of each other the first wins, whatever the rounding.
const TIE := 1e-9

var _radius: float
var _shortens: bool
var _room: Room
var _clock: Clock
var _rounded: Rounded
var _turns: Array[Turn]
# A corner is settled if neither it nor a neighbour changed in the last pass.
var _is_settled: Array[bool] = []


## Up to one corner in place of one or two.
class Change:
	var turn: Turn
	var replaced: int

	func _init(new_turn: Turn, count: int) -> void:
		turn = new_turn
		replaced = count


## With [param shortens], corners that have the space move too, which makes the line depend on the walls alone.
func _init(radius: float, shortens: bool, room: Room, clock: Clock) -> void:
	_radius = radius
	_shortens = shortens
	_room = room
	_clock = clock
	_rounded = Rounded.new(clock)


func make_space(outline: Array[Point]) -> Array[Point]:
	_turns = await _rounded.with_distances(outline, _room)
	for step in STEPS:
		_is_settled.resize(_turns.size())
		_is_settled.fill(false)
		for i in PASSES if _room.costs == null else PASSES_AMONG_COSTS:
			await _pass(step)
	var moved: Array[Point] = []
	for turn in _turns:
		moved.append(turn.point)
	return moved


func _pass(step: float) -> void:
	var done: Array[Turn] = []
	var is_settled: Array[bool] = []
	var follows_change := false
	var i := 0
	while i < _turns.size():
		var change: Change = null
		if not _turns[i].point.is_stop and (follows_change or not _is_settled[i]):
			var around: Array[Turn] = done.slice(maxi(done.size() - 2, 0))
			around.append_array(_turns.slice(i, i + 4))
			change = await _best_change(around, mini(done.size(), 2), step)
		if change == null:
			done.append(_turns[i])
			is_settled.append(not follows_change)
			i += 1
		else:
			is_settled[-1] = false
			if change.turn != null:
				done.append(change.turn)
				is_settled.append(false)
			else:
				done[-1].distance = minf(done[-1].distance, _turns[i].distance)
			i += change.replaced
		follows_change = change != null
	_turns = done
	_is_settled = is_settled


# The change to corner number own that lowers the cost most, or null.
func _best_change(around: Array[Turn], own: int, step: float) -> Change:
	if _clock.is_late():
		await _clock.resumed
	var merge := _merge(around, own)
	# A margin traces each turn with several corners, which one arc replaces.
	if merge != null and _room.has_margin() and _fits(around, own, merge):
		return merge
	var lack := _lack(around)
	var changes: Array[Change] = []
	var may_move := _shortens or lack > 0.0
	if may_move:
		changes.append(Change.new(null, 1))
	var point := around[own].point
	var longer_leg := maxf(point.distance(around[own - 1].point), point.distance(around[own + 1].point))
	# A step that is longer than the radius and both legs would only tangle the line.
	if may_move and step <= maxf(_radius, longer_leg):
		var arriving := point.minus(around[own - 1].point).unit()
		var leaving := around[own + 1].point.minus(point).unit()
		for way: Point in [arriving.minus(leaving).unit(), arriving, leaving.times(-1.0), arriving.times(-1.0), leaving]:
			changes.append(Change.new(Turn.new(point.plus(way, step), around[own].distance), 1))
	if merge != null:
		changes.insert(mini(changes.size(), 1), merge)
	var least := lack + _extent(around) - 1e-3
	var best: Change = null
	for change in changes:
		if _clock.is_late():
			await _clock.resumed
		var changed: Array[Turn] = around.slice(0, own)
		if change.turn != null:
			changed.append(change.turn)
		changed.append_array(around.slice(own + change.replaced))
		# A corner fewer is worth a little length.
		var cost := _extent(changed) - LENGTH_COST * (around.size() - changed.size()) * 0.5
		if cost < least and _fits(around, own, change):
			cost += _lack(changed)
			if cost < least:
				least = cost - TIE
				best = change
	return best


# One corner for this one and the next, where their outer legs meet, if they turn the same way.
func _merge(around: Array[Turn], own: int) -> Change:
	if own + 2 >= around.size() or around[own + 1].point.is_stop:
		return null
	var a := around[own - 1].point
	var b := around[own].point
	var c := around[own + 1].point
	var d := around[own + 2].point
	var first := b.turn_between(a, c)
	var second := c.turn_between(b, d)
	if first * second <= 0.0 or absf(first + second) > Outline.WIDEST_TURN:
		return null
	var share := c.minus(b).cross(d.minus(c)) / b.minus(a).cross(d.minus(c))
	return Change.new(Turn.new(b.plus(b.minus(a), share), around[own + 1].distance), 2) if is_finite(share) else null


func _fits(around: Array[Turn], own: int, change: Change) -> bool:
	var before := around[own - 1]
	var after := around[own + change.replaced].point
	var turn := change.turn
	if turn != null:
		if not _is_clear(before.point, turn.point, before.distance) or not _is_clear(turn.point, after, turn.distance):
			return false
	else:
		# One leg that replaces two must not give up the margin of either.
		var other := around[own].distance
		var kept := maxf(before.distance, other) if _room.has_margin() else minf(before.distance, other)
		if not _is_clear(before.point, after, kept):
			return false
	if _room.costs == null:
		return true
	var old: Array[Point] = []
	for i in range(own - 1, own + change.replaced + 1):
		old.append(around[i].point)
	var legs := [before.point, after] if turn == null else [before.point, turn.point, after]
	return _room.affords(Point.polyline(legs), Point.polyline(old), MOVE_SLACK)


func _is_clear(from: Point, to: Point, distance: float) -> bool:
	var needed := maxf(distance - 1e-9, _room.clearance + 2.0 * Room.SPARE)
	return from.distance_squared(to) > 0.01 and _room.walls.is_clear(from, to, needed)


# The cost of the length of some turns, and of all their turning.
func _extent(turns: Array[Turn]) -> float:
	var length := 0.0
	var turning := 0.0
	for i in range(1, turns.size()):
		length += turns[i - 1].point.distance(turns[i].point)
		if i > 1:
			turning += absf(turns[i - 1].point.turn_between(turns[i - 2].point, turns[i].point))
	return LENGTH_COST * length + ARC_COST * _radius * turning


# How far their inner corners fall short of the radius. It grows without bound as one gets sharp.
func _lack(turns: Array[Turn]) -> float:
	var lack := 0.0
	for i in range(1, turns.size() - 1):
		if turns[i].point.is_stop:
			continue
		var turn := absf(turns[i].point.turn_between(turns[i - 1].point, turns[i + 1].point))
		if turn > 3.0:
			lack += 1e9
		else:
			lack += (turn + 0.3) * _radius * (_radius / maxf(Rounded.widest_radius(turns, i, _radius, _room), 1e-6) - 1.0)
	return lack
