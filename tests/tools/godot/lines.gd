extends SceneTree
## Gives each case of cases.json to both nodes, as the manual does, and prints their points and the style table.

const StyleTable := preload("res://addons/wayline/style_table.gd")


func _initialize() -> void:
	var results := []
	for case: Dictionary in JSON.parse_string(FileAccess.get_file_as_string("res://cases.json")):
		var cells: Array[Vector2i] = []
		for cell: Array in case.cells:
			cells.append(Vector2i(cell[0], cell[1]))
		var rows: Array = case.rows
		var is_wall := func(cell: Vector2i) -> bool:
			return not Rect2i(0, 0, rows[0].length(), rows.size()).has_point(cell) or rows[cell.y][cell.x] == "#"
		var settings: GuideLineSettings = load("res://%s.tres" % case.name)
		var result := {"name": settings.resource_name}
		result.style = Array(StyleTable.make(settings).get_data().to_float32_array())
		for line: Node in [GuideLine2D.new(), GuideLine3D.new()]:
			line.settings = settings
			root.add_child(line)
			line.set_path(cells, is_wall, _table(case.costs), _table(case.heights))
			if line is GuideLine2D:
				result.flat = Array(line.get_points()).map(func(at: Vector2) -> Array: return [at.x, at.y])
			else:
				result.upright = Array(line.get_points()).map(func(at: Vector3) -> Array: return [at.x, at.y, at.z])
			result.length = line.get_length()
			line.free()
		results.append(result)
	print("RESULT ", JSON.stringify(results))
	quit()


func _table(csv: Variant) -> Callable:
	if csv == null:
		return Callable()
	var rows := Array(csv.split("\n", false)).map(func(row: String) -> PackedFloat64Array: return row.split_floats(","))
	return func(cell: Vector2i) -> float: return rows[clampi(cell.y, 0, rows.size() - 1)][clampi(cell.x, 0, rows[0].size() - 1)]
