@tool
extends RefCounted
## Eats a line up to a character that does not stand on it.

const Line := preload("line.gd")
const Terrain := preload("terrain.gd")

## From further than this the line is no guide any more, in tiles.
const STRAY_DISTANCE := 1.5
## A character that has less than this left has arrived, in tiles.
const ARRIVAL := 0.3

## Whether the last [method follow] found the character off the line.
var strayed := false


## How much of [param line] is eaten with the character at x, y. It is never less than [param eaten], and it is the
## whole length on arrival. Only the stretch just ahead counts: the nearest point of all would jump across a U-turn.
func follow(line: Line, _terrain: Terrain, eaten: float, x: float, y: float) -> float:
	var at := Vector2(x, y)
	var nearest := INF
	var best := eaten
	var horizon := INF
	for i in range(line.segment_at(eaten), line.x.size() - 1):
		var from := Vector2(line.x[i], line.y[i])
		var run := Vector2(line.x[i + 1], line.y[i + 1]) - from
		var length := maxf(line.distance[i + 1] - line.distance[i], 1e-12)
		if nearest == INF:
			nearest = at.distance_to(from + run * (eaten - line.distance[i]) / length)
			horizon = eaten + 1.5 * nearest
		var fraction := clampf((at - from).dot(run) / maxf(run.length_squared(), 1e-12), 0.0, 1.0)
		var along := clampf(line.distance[i] + fraction * length, eaten, horizon)
		var gap := at.distance_to(from + run * (along - line.distance[i]) / length)
		if gap < nearest:
			nearest = gap
			best = along
		if line.distance[i + 1] >= horizon:
			break
	strayed = nearest > STRAY_DISTANCE
	return line.length() if line.length() - best < ARRIVAL else best
