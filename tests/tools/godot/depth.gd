extends SceneTree
## Looks at a straight line along x from the side, with a floor under it and a wall before its right half. It prints
## how red the picture is on each half, for each `show_hidden`, and then in 2D for each opacity of `modulate`.


func _initialize() -> void:
	var viewport := SubViewport.new()
	viewport.size = Vector2i(160, 120)
	viewport.msaa_3d = Viewport.MSAA_4X
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	root.add_child(viewport)
	var camera := Camera3D.new()
	camera.transform = Transform3D(Basis.looking_at(Vector3(0, -1, -2)), Vector3(0, 1.5, 3))
	viewport.add_child(camera)
	_add_box(viewport, Vector3(0, -0.5, 0), Vector3(100, 1, 100))
	_add_box(viewport, Vector3(5, 0, 1), Vector3(10, 4, 0.2))

	var settings := GuideLineSettings.new()
	settings.colors = [[0.0, Color.RED]]
	settings.width = 1.0
	settings.height = 0.0
	settings.glow = 0.0
	var line := GuideLine3D.new()
	line.settings = settings
	viewport.add_child(line)
	line.set_points([Vector3(-9, 0, 0), Vector3(9, 0, 0)])
	var reds := []
	for show_hidden: float in [0.0, 0.25]:
		settings.show_hidden = show_hidden
		var image := await _draw(viewport)
		# The first is on the half of the ribbon that would lie under the floor.
		reds.append([image.get_pixel(40, 66).r, image.get_pixel(120, 60).r])

	line.hide()
	var flat := GuideLine2D.new()
	flat.settings = settings
	flat.scale = Vector2(20, 20)
	viewport.add_child(flat)
	flat.set_points([Vector2(0, 100), Vector2(160, 100)])
	for opacity: float in [1.0, 0.5]:
		flat.modulate.a = opacity
		reds.append([(await _draw(viewport)).get_pixel(80, 100).r])
	print("RESULT ", JSON.stringify(reds))
	quit()


func _draw(viewport: SubViewport) -> Image:
	for frame: int in 3:
		await RenderingServer.frame_post_draw
	return viewport.get_texture().get_image()


func _add_box(viewport: SubViewport, centre: Vector3, size: Vector3) -> void:
	var material := StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.albedo_color = Color.BLACK
	var box := MeshInstance3D.new()
	box.mesh = BoxMesh.new()
	box.mesh.size = size
	box.material_override = material
	box.position = centre
	viewport.add_child(box)
