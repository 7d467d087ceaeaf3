# Saves scenes of random tiles and sprites from `sheet.png`, which is 64 by 48 pixels.
extends SceneTree

var random := RandomNumberGenerator.new()
var sheet: Texture2D = load("res://sheet.png")


func _initialize() -> void:
	random.seed = 1
	save("square", TileSet.TILE_SHAPE_SQUARE, TileSet.TILE_LAYOUT_STACKED, false)
	save("sorted", TileSet.TILE_SHAPE_SQUARE, TileSet.TILE_LAYOUT_STACKED, true)
	save("diamond", TileSet.TILE_SHAPE_ISOMETRIC, TileSet.TILE_LAYOUT_DIAMOND_DOWN, true)
	save("stacked", TileSet.TILE_SHAPE_ISOMETRIC, TileSet.TILE_LAYOUT_STACKED, false)
	quit()


func save(title: String, shape: TileSet.TileShape, layout: TileSet.TileLayout, sorts: bool) -> void:
	var tiles := make_tiles(shape, layout)
	var scene := Node2D.new()
	scene.y_sort_enabled = sorts
	for index in 3:
		var layer := make_layer(tiles)
		layer.y_sort_enabled = sorts and index > 0
		layer.position = Vector2(5, -3) * index
		layer.z_index = [0, 1, 0][index]
		layer.modulate = [Color.WHITE, Color(1, 0.6, 0.3), Color(1, 1, 1, 0.6)][index]
		scene.add_child(layer, true)
		layer.owner = scene
	for index in 8:
		var sprite := make_sprite()
		scene.add_child(sprite, true)
		sprite.owner = scene
	var packed := PackedScene.new()
	packed.pack(scene)
	ResourceSaver.save(packed, "res://%s.tscn" % title)
	scene.free()


func make_tiles(shape: TileSet.TileShape, layout: TileSet.TileLayout) -> TileSet:
	var atlas := TileSetAtlasSource.new()
	atlas.texture = sheet
	atlas.margins = Vector2i(2, 1)
	atlas.separation = Vector2i(2, 2)
	atlas.texture_region_size = Vector2i(16, 8)
	var tiles := TileSet.new()
	tiles.tile_shape = shape
	tiles.tile_layout = layout
	tiles.tile_size = Vector2i(16, 8)
	tiles.add_source(atlas, 3)
	atlas.create_tile(Vector2i(0, 0))
	atlas.create_tile(Vector2i(1, 0), Vector2i(1, 3))
	atlas.create_tile(Vector2i(2, 0))
	atlas.get_tile_data(Vector2i(1, 0), 0).texture_origin = Vector2i(3, 6)
	atlas.get_tile_data(Vector2i(2, 0), 0).y_sort_origin = 5
	for column in 3:
		var other := atlas.get_tile_data(Vector2i(column, 0), atlas.create_alternative_tile(Vector2i(column, 0)))
		other.flip_h = column != 1
		other.transpose = column != 0
		other.texture_origin = Vector2i(column, -2)
		other.modulate = Color(0.5, 1, 1)
	return tiles


func make_layer(tiles: TileSet) -> TileMapLayer:
	var layer := TileMapLayer.new()
	layer.tile_set = tiles
	for count in 60:
		var cell := Vector2i(random.randi_range(-6, 20), random.randi_range(-4, 20))
		var alternative := random.randi_range(0, 1) | random.randi_range(0, 7) << 12
		layer.set_cell(cell, 3, Vector2i(random.randi_range(0, 2), 0), alternative)
	return layer


func make_sprite() -> Sprite2D:
	var sprite := Sprite2D.new()
	sprite.texture = sheet
	sprite.hframes = 2
	sprite.vframes = 2
	sprite.frame = random.randi_range(0, 3)
	sprite.flip_h = random.randf() < 0.5
	sprite.centered = random.randf() < 0.5
	sprite.offset = Vector2(4, -2)
	sprite.rotation = random.randi_range(0, 3) * PI / 2
	sprite.scale = Vector2(random.randi_range(1, 2), 1)
	sprite.position = Vector2(random.randi_range(0, 200), random.randi_range(0, 120))
	return sprite
