extends SceneTree
## Uses the nodes as a game does. It prints the checks that failed, and how many were made.

var _failed: Array[String] = []
var _count := 0
var _signals: Array[String] = []


func _initialize() -> void:
	await process_frame
	for method: Dictionary in get_script().get_script_method_list():
		if method.name.begins_with("check_"):
			var before := _count
			await call(method.name)
			_expect(_count > before, method.name + " ran")
	print("RESULT ", JSON.stringify({"failed": _failed, "count": _count}))
	quit()


func check_eating_and_signals() -> void:
	var line := _new_line_2d()
	line.settings.placement = Transform3D(Basis.from_scale(Vector3.ONE * 10.0), Vector3.ZERO)
	line.position = Vector2(1000, 0)
	line.character = Node2D.new()
	root.add_child(line.character)
	line.character.position = Vector2(1000, 0)
	line.set_path(_row(11))
	await line.shaped
	for step: Array in [[30, 5, 30, 0], [10, 0, 30, 1], [10, 0, 30, 1], [50, 0, 50, 1], [50, 40, 50, 2], [99, 0, 100, 2]]:
		line.character.position = Vector2(1000 + step[0], step[1])
		await process_frame
		await process_frame
		_expect(absf(line.get_eaten() - step[2]) < 1e-3 and _signals.count("strayed") == step[3], "following to %s" % [step])
	_expect(_signals.count("arrived") == 1, "it arrives once")
	line.character.free()
	line.set_path(_row(5))
	line.eat_to(15.0)
	await line.shaped
	_expect(is_equal_approx(line.get_eaten(), 15.0), "a distance that is given before the line is finished holds")
	line.eat_to(line.get_length())
	_expect(_signals.count("arrived") == 2, "eating its length is arriving")
	line.clear()
	_expect(line.get_points().is_empty() and _signals.count("arrived") == 2, "clearing is not arriving")
	line.set_path(_row(1))
	_expect(line.get_points() == PackedVector2Array([Vector2.ZERO]), "one cell is one point")
	line.queue_free()


func check_eating_allocates_and_uploads_nothing() -> void:
	var line := _new_line_2d()
	line.settings.refit = true
	line.settings.flow = 1.0
	line.set_path(_row(100))
	line.get_points()
	var instance: MeshInstance2D = line.get_child(0, true)
	var changes := [0]
	instance.mesh.changed.connect(func() -> void: changes[0] += 1)
	var textures := func() -> Array: return ["guide_points", "guide_style"].map(instance.material.get_shader_parameter)
	var first_textures: Array = textures.call()
	line.follow(Vector2(0.5, 0.1))
	var memory := OS.get_static_memory_usage()
	for step: int in 900:
		line.follow(Vector2(step / 10.0, 0.1))
		line._process(0.01)
	var growth := OS.get_static_memory_usage() - memory
	_expect(memory > 0 and growth == 0, "eating took %d bytes" % growth)
	_expect(changes[0] == 0 and textures.call() == first_textures, "the mesh and the textures stay")
	_expect(absf(instance.material.get_shader_parameter("guide_walk").x - 89.9) < 1e-3, "the uniform moves")
	line.free()


func check_shaping_is_spread_over_frames() -> void:
	var zigzag: Array[Vector2i] = []
	for i: int in 3000:
		zigzag.append(Vector2i(i, i % 2))
	var line := _new_line_2d()
	line.settings.waypoints = "cells"
	line.set_path(zigzag)
	var at_once := line.get_points()
	var frames := 0
	var shaped_before := _signals.count("shaped")
	line.set_path(zigzag)
	while line.is_shaping():
		await process_frame
		frames += 1
	_expect(frames > 2 and _signals.count("shaped") == shaped_before + 1, "it took %d frames" % frames)
	_expect(at_once.size() > 3000 and line.get_points() == at_once, "it is the same line either way")

	line.clear()
	var instance: MeshInstance2D = line.get_child(0, true)
	for frame: int in 10 * frames + 100:
		line.set_path(zigzag)
		await process_frame
	_expect(instance.material.get_shader_parameter("guide_walk").w > 3000, "a new path in every frame still shows a line")
	line.set_path(_row(3))
	_expect(line.get_points()[-1] == Vector2(2, 0), "the newest path wins")
	line.free()


func check_new_settings_reach_every_line() -> void:
	var line := _new_line_2d()
	line.set_path(_row(9))
	line.get_points()
	line.eat_to(3.0)
	line.settings.smooth = 5
	_expect(line.get_points().size() == 5 and is_equal_approx(line.get_eaten(), 3.0), "it is shaped again, and stays eaten")
	line.settings = null
	_expect(line.get_points().size() == 16, "without settings it has the defaults")
	line.free()

	line = GuideLine2D.new()
	line.settings = load("res://guide_line.tres")
	_expect(line.get_points().is_empty(), "in a game the tuned line is hidden")
	line.show_tuned_line = true
	_expect(line.get_points().size() == line.settings.tuned_line.size() and line.get_length() > 10.0, "unless it is asked for")
	line.free()


func check_a_line_starts_at_the_character_and_keeps_its_vias() -> void:
	var no_walls := func(_cell: Vector2i) -> bool: return false
	var line := _new_line_2d()
	line.character = Node2D.new()
	line.add_child(line.character)
	for y: float in [0.2, 0.3]:
		line.character.position = Vector2(0.1, y)
		line._process(0.0)
	line.set_path(_row(9), no_walls)
	var points := line.get_points()
	_expect(points[0].is_equal_approx(Vector2(0.1, 0.3)) and points[1].y > 0.3, "it leaves the character the way that it walks")
	line.start_at_character = false
	line.set_path(_row(9), no_walls)
	_expect(line.get_points()[0] == Vector2.ZERO, "unless that is switched off")
	var corner := _row(5) + [Vector2i(4, 1), Vector2i(4, 2), Vector2i(4, 3)]
	for vias: Array in [[], [4]]:
		line.set_path(corner, no_walls, Callable(), Callable(), vias)
		_expect(line.get_points().has(Vector2(4, 0)) != vias.is_empty(), "the corner with the vias %s" % [vias])
	line.free()


func check_astar_grids() -> void:
	for shape: AStarGrid2D.CellShape in [AStarGrid2D.CELL_SHAPE_SQUARE, AStarGrid2D.CELL_SHAPE_ISOMETRIC_DOWN]:
		var grid := AStarGrid2D.new()
		grid.region = Rect2i(-5, 3, 9, 6)
		grid.cell_size = Vector2(32, 16)
		grid.offset = Vector2(7, 9)
		grid.cell_shape = shape
		grid.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
		grid.update()
		grid.fill_solid_region(Rect2i(-1, 3, 1, 4))
		var cells := grid.get_id_path(Vector2i(-4, 3), Vector2i(2, 3))
		var ends := [grid.get_point_position(cells[0]), grid.get_point_position(cells[-1])]
		var line := _new_line_2d()
		line.set_astar_path(grid, cells)
		var points := line.get_points()
		_expect(points[0].is_equal_approx(ends[0]) and points[-1].is_equal_approx(ends[1]), "the ends on grid %d" % shape)
		_expect(line.get_length() > 1.3 * points[0].distance_to(points[-1]), "it goes round the wall of grid %d" % shape)
		line.free()
		var upright := GuideLine3D.new()
		upright.set_astar_path(grid, cells)
		var last := upright.get_points()[-1]
		_expect(Vector2(last.x, last.z).is_equal_approx(ends[1]) and last.y > 0.0, "the end in 3D on grid %d" % shape)
		upright.free()


func check_astar_weights() -> void:
	var grid := AStarGrid2D.new()
	grid.region = Rect2i(0, 0, 11, 9)
	grid.update()
	var mud := Rect2i(3, 0, 5, 5)
	grid.fill_weight_scale_region(mud, 9.0)
	var line := _new_line_2d()
	line.set_astar_path(grid, grid.get_id_path(Vector2i(0, 0), Vector2i(10, 0)))
	var middle := line.get_point_at(line.get_length() / 2.0)
	_expect(not mud.has_point(Vector2i(middle.round())), "no shortcut leads through the mud, as at %s" % middle)
	line.free()


func check_tile_maps() -> void:
	# It goes four tiles further round the wall than it has to.
	var way := range(7).map(func(y: int) -> Vector2i: return Vector2i(0, y)) + [Vector2i(1, 6)]
	way += range(6, -1, -1).map(func(y: int) -> Vector2i: return Vector2i(2, y))
	for kind: String in ["walls", "marked", "floor", "physics", "isometric"]:
		var layer := _new_layer(kind)
		for tile: Vector2i in [Vector2i(1, -1), Vector2i(1, 0), Vector2i(1, 1)] if kind != "floor" else []:
			layer.set_cell(tile, 0, Vector2i(0, 0))
		for tile: Vector2i in way if kind in ["floor", "physics"] else []:
			layer.set_cell(tile, 0, Vector2i(1, 0))
		for tile: Vector2i in [way[0], way[-1]] if kind == "marked" else []:
			layer.set_cell(tile, 0, Vector2i(1, 0))
		var line := _new_line_2d()
		line.position = Vector2(-20, 5)
		line.set_tile_path(layer, way)
		var tiles := Array(line.get_points()).map(func(at: Vector2) -> Vector2i: return layer.local_to_map(layer.to_local(line.to_global(at))))
		var end := line.to_global(line.get_points()[-1])
		_expect(end.distance_to(layer.to_global(layer.map_to_local(way[-1]))) < 1e-2, "the end on " + kind)
		_expect(tiles.all(func(tile: Vector2i) -> bool: return tile.x != 1 or tile.y > 1), "no wall is crossed on " + kind)
		_expect(tiles.has(Vector2i(1, 6)) == (kind == "floor"), "a shortcut is taken where there is floor, on " + kind)
		line.free()
		layer.free()


func check_navigation_agents() -> void:
	var ramp := NavigationMesh.new()
	ramp.vertices = [Vector3(0, 0, 0), Vector3(10, 5, 0), Vector3(10, 5, 4), Vector3(0, 0, 4)]
	ramp.add_polygon([0, 1, 2, 3])
	var region := NavigationRegion3D.new()
	region.navigation_mesh = ramp
	var walker := Node3D.new()
	walker.position = Vector3(2, 1, 2)
	var agent := NavigationAgent3D.new()
	walker.add_child(agent)
	var line := GuideLine3D.new()
	line.position = Vector3(0, 100, 0)
	agent.path_changed.connect(line.set_agent_path.bind(agent))
	for node: Node in [region, walker, line]:
		root.add_child(node)
	for frame: int in 300:
		# The map is built on another thread.
		OS.delay_msec(10)
		await physics_frame
		agent.target_position = Vector3(8, 4, 2)
		agent.get_next_path_position()
		if line.get_points().size() > 1:
			break
	var points := line.global_transform * line.get_points()
	_expect(points[0].distance_to(Vector3(2, 1.2, 2)) < 0.01 and points[-1].distance_to(Vector3(8, 4.2, 2)) < 0.01, "it climbs the ramp")
	for node: Node in [region, walker, line]:
		node.free()


func check_the_sample() -> void:
	var sample: Node2D = load("res://addons/wayline/sample/sample.tscn").instantiate()
	root.add_child(sample)
	var line: GuideLine2D = sample.get_node("GuideLine2D")
	var click := InputEventMouseButton.new()
	click.button_index = MOUSE_BUTTON_LEFT
	click.pressed = true
	click.position = Vector2(10.5, 1.5) * sample.TILE
	root.push_input(click, true)
	var arrivals := [0]
	line.arrived.connect(func() -> void: arrivals[0] += 1)
	for frame: int in 600:
		await process_frame
	_expect(arrivals[0] == 1 and sample.get_node("Player").position.distance_to(click.position) < 1.0, "the player walks to the click")
	sample.free()


func _expect(holds: bool, what: String) -> void:
	_count += 1
	if not holds:
		_failed.append(what)


func _row(count: int) -> Array:
	return range(count).map(func(x: int) -> Vector2i: return Vector2i(x, 0))


func _new_line_2d() -> GuideLine2D:
	var line := GuideLine2D.new()
	line.settings = GuideLineSettings.new()
	_signals.clear()
	for signal_name: String in ["shaped", "strayed", "arrived"]:
		line.connect(signal_name, func() -> void: _signals.append(signal_name))
	root.add_child(line)
	return line


# Its first tile collides, if the set has physics.
func _new_layer(kind: String) -> TileMapLayer:
	var layer := TileMapLayer.new()
	layer.tile_set = TileSet.new()
	var source := TileSetAtlasSource.new()
	source.texture = ImageTexture.create_from_image(Image.create_empty(32, 16, false, Image.FORMAT_RGBA8))
	layer.tile_set.add_source(source, 0)
	source.create_tile(Vector2i(0, 0))
	source.create_tile(Vector2i(1, 0))
	if kind == "physics":
		layer.tile_set.add_physics_layer()
		source.get_tile_data(Vector2i(0, 0), 0).add_collision_polygon(0)
	if kind == "isometric":
		layer.tile_set.tile_shape = TileSet.TILE_SHAPE_ISOMETRIC
		layer.tile_set.tile_layout = TileSet.TILE_LAYOUT_DIAMOND_RIGHT
		layer.tile_set.tile_size = Vector2i(32, 16)
	layer.transform = Transform2D(0.3, Vector2(2, 2), 0.0, Vector2(100, 50))
	root.add_child(layer)
	return layer
