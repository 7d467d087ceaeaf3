@tool
extends RefCounted
## What the game says about its cells. Each callback takes a Vector2i, may be left empty, and is asked about
## cells outside the level too.

## Whether a cell blocks the line. Without it no shortcut is taken, and nothing is avoided.
var is_wall: Callable
## What a tile of travel costs on a cell, above 0. Leave it out if all cells cost the same.
var cost: Callable
## The height of a cell's centre, in tiles. Without it, 0.
var height: Callable


func _init(is_wall_at := Callable(), cost_at := Callable(), height_at := Callable()) -> void:
	is_wall = is_wall_at
	cost = cost_at
	height = height_at
