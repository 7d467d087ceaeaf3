@tool
extends RefCounted
## The mesh and the material that draw a line. Its points go to the GPU once; eating changes one uniform.

const Line := preload("core/line.gd")
const StyleTable := preload("style_table.gd")

## The width of the texture of points, and the segments that share a box on the screen. The shader has the same.
const POINTS_IN_ROW := 256
const RUN := 8

var material := ShaderMaterial.new()
## Quads with no data of their own. The shader places them.
var mesh := ArrayMesh.new()

var _hidden_material: ShaderMaterial
var _settings: GuideLineSettings
var _distances := PackedFloat64Array()
var _last_point := 0
var _placement := Transform3D.IDENTITY
var _bounds := AABB()
var _quad_count := 0
# The next line, as far as it is packed. Points count from its first, so that they are exact far from the origin.
var _packed := PackedColorArray()
var _packed_bounds := AABB()
var _packed_line: Line


func _init(shader: Shader) -> void:
	material.shader = shader


## [param hidden_shader] draws what lies behind something, if the settings show that.
func set_style(settings: GuideLineSettings, hidden_shader: Shader) -> void:
	_settings = settings
	_hidden_material = null
	if hidden_shader != null and settings.show_hidden > 0.0:
		_hidden_material = material.duplicate()
		_hidden_material.next_pass = null
		_hidden_material.shader = hidden_shader
	material.next_pass = _hidden_material
	_set_uniform(&"guide_style", ImageTexture.create_from_image(StyleTable.make(settings)))
	_set_uniform(&"guide_picture", _premultiplied(settings.texture))
	_fit_mesh()


## Packs the points of [param line] until [param deadline], in [method Time.get_ticks_usec]. It says whether all are
## packed, and the line then shows.
func load_line(line: Line, placement: Transform3D, deadline: int) -> bool:
	if line != _packed_line:
		_packed_line = line
		_packed = PackedColorArray()
		_packed_bounds = AABB()
	while _packed.size() < line.x.size():
		if Time.get_ticks_usec() > deadline:
			return false
		for i: int in range(_packed.size(), mini(_packed.size() + POINTS_IN_ROW, line.x.size())):
			var point := Vector3(line.x[i] - line.x[0], line.height[i] - line.height[0], line.y[i] - line.y[0])
			_packed.append(Color(point.x, point.y, point.z, line.distance[i]))
			_packed_bounds = _packed_bounds.expand(point)
	@warning_ignore("integer_division")
	var rows := _packed.size() / POINTS_IN_ROW + 1
	_packed.resize(rows * POINTS_IN_ROW)
	var image := Image.create_from_data(POINTS_IN_ROW, rows, false, Image.FORMAT_RGBAF, _packed.to_byte_array())
	_packed_line = null
	_distances = line.distance
	_last_point = maxi(line.x.size() - 1, 0)
	_bounds = _packed_bounds
	_placement = placement
	if not line.x.is_empty():
		_placement = placement.translated_local(Vector3(line.x[0], line.height[0], line.y[0]))
	_set_uniform(&"guide_points", ImageTexture.create_from_image(image))
	_set_uniform(&"guide_placement", Projection(_placement))
	_fit_mesh()
	return true


## Shows the line from [param eaten] tiles on, with its pattern moved on by [param flowed] tiles. It runs in every
## frame, so it calls no other script.
func set_walk(eaten: float, flowed: float) -> void:
	var walk := Vector4(eaten, flowed, maxi(mini(_distances.bsearch(eaten, false), _last_point) - 1, 0), _last_point)
	material.set_shader_parameter(&"guide_walk", walk)
	if _hidden_material != null:
		_hidden_material.set_shader_parameter(&"guide_walk", walk)


func _set_uniform(uniform: StringName, value: Variant) -> void:
	material.set_shader_parameter(uniform, value)
	if _hidden_material != null:
		_hidden_material.set_shader_parameter(uniform, value)


func _fit_mesh() -> void:
	var points := _distances.size()
	var needed := nearest_po2(ceili(float(points) / RUN) + (points if _settings.draw == "strip" else 0) + 1)
	if needed > _quad_count or 4 * needed < _quad_count:
		_quad_count = needed
		var vertices := PackedVector3Array()
		vertices.resize(6 * needed)
		var arrays := []
		arrays.resize(Mesh.ARRAY_MAX)
		arrays[Mesh.ARRAY_VERTEX] = vertices
		mesh.clear_surfaces()
		mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	# There is room for an arrowhead, a chevron and the glow.
	var margin := 3.0 * StyleTable.greatest_width(_settings) + _settings.period + 1.0
	mesh.custom_aabb = _placement * _bounds.grow(margin)


# Filtering straight alpha would bleed the colour of empty texels into the line.
static func _premultiplied(texture: Texture2D) -> Texture2D:
	var source: Image = null if texture == null else texture.get_image()
	if source == null:
		return null
	var image: Image = source.duplicate()
	image.decompress()
	image.clear_mipmaps()
	image.convert(Image.FORMAT_RGBA8)
	image.premultiply_alpha()
	image.generate_mipmaps()
	return ImageTexture.create_from_image(image)
