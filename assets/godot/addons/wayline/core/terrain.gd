@tool
extends RefCounted
## What the game says about its cells. Each callback takes a Vector2i, and may be left empty.

## Whether a cell blocks the line. Without it, none does.
var is_wall: Callable
## What a tile of travel costs on a cell, above 0. Without it, 1.
var cost: Callable
## The height of a cell's centre, in tiles. Without it, 0.
var height: Callable


func _init(is_wall_at := Callable(), cost_at := Callable(), height_at := Callable()) -> void:
	is_wall = is_wall_at
	cost = cost_at
	height = height_at
