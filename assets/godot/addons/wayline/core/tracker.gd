@tool
extends RefCounted
## Eats a line up to a character that does not stand on it. It allocates nothing.

const Crossings := preload("crossings.gd")
const Line := preload("line.gd")
const Point := preload("point.gd")
const Terrain := preload("terrain.gd")

## From further than this the line is no guide any more, in tiles.
const STRAY_DISTANCE := 1.5
## A character that has less than this left has arrived, in tiles.
const ARRIVAL := 0.3
## Sight stops this short of the line, in tiles, so that one which touches a wall can be seen.
const SIGHT_SHORT := 1e-3
## Nothing further away than this is in sight, in tiles, which bounds the work.
const FURTHEST_SIGHT := 256.0

## Whether the last [method follow] found the character off the line.
var strayed := false

var _crossings := Crossings.new()


## How much of [param line] is eaten with the character at x, y. It is never less than [param eaten], and it is the
## whole length on arrival. Only the stretch just ahead counts, and only while it is in sight: the nearest point of all
## would jump across a U-turn.
func follow(line: Line, terrain: Terrain, eaten: float, x: float, y: float) -> float:
	if line.x.is_empty():
		return eaten
	var i := line.segment_at(eaten)
	var next := mini(i + 1, line.x.size() - 1)
	var share := clampf((eaten - line.distance[i]) / maxf(line.distance[next] - line.distance[i], Point.TINY), 0.0, 1.0)
	# Places are measured from the character.
	var from_x := lerpf(line.x[i], line.x[next], share) - x
	var from_y := lerpf(line.y[i], line.y[next], share) - y
	var nearest_x := from_x
	var nearest_y := from_y
	var gap := sqrt(from_x * from_x + from_y * from_y)
	var best := eaten
	var passed := eaten
	# What is left of the stretch that counts, as seen from above.
	var ahead := 1.5 * gap
	while ahead > 0.0 and i + 1 < line.x.size():
		i += 1
		var dx := line.x[i] - x - from_x
		var dy := line.y[i] - y - from_y
		var squared := maxf(dx * dx + dy * dy, Point.TINY)
		share = minf(clampf(-(from_x * dx + from_y * dy) / squared, 0.0, 1.0), ahead / sqrt(squared))
		var at_x := from_x + dx * share
		var at_y := from_y + dy * share
		var distance := sqrt(at_x * at_x + at_y * at_y)
		if distance < gap and _sees(terrain, line.climb, x, y, at_x, at_y):
			nearest_x = at_x
			nearest_y = at_y
			gap = distance
			best = lerpf(passed, line.distance[i], share)
		from_x += dx
		from_y += dy
		passed = line.distance[i]
		ahead -= sqrt(squared)
	strayed = not (gap <= STRAY_DISTANCE and _sees(terrain, line.climb, x, y, nearest_x, nearest_y))
	return line.length() if line.length() - best < ARRIVAL else best


# The game is asked afresh, since its walls may have changed.
func _sees(terrain: Terrain, climb: float, x: float, y: float, dx: float, dy: float) -> bool:
	if not terrain.is_wall.is_valid():
		return true
	var distance := sqrt(dx * dx + dy * dy)
	if distance > FURTHEST_SIGHT:
		return false
	var share := 1.0 - SIGHT_SHORT / maxf(distance, SIGHT_SHORT)
	var has_heights := terrain.height.is_valid()
	var last_height := NAN
	_crossings.start(x, y, x + dx * share, y + dy * share)
	while _crossings.next():
		var cell := Vector2i(_crossings.x, _crossings.y)
		var height: float = terrain.height.call(cell) if has_heights else 0.0
		if terrain.is_wall.call(cell) or absf(height - last_height) > climb:
			return false
		last_height = height
	return true
