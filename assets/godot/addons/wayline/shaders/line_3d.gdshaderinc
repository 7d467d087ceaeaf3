// The body of line_3d.gdshader and hidden_3d.gdshader.

#include "tables.gdshaderinc"

void look_with(inout View view, mat4 eye_from_tiles, mat4 projection, mat4 unprojection, vec2 size) {
	mat4 rows = transpose(projection * eye_from_tiles);
	vec4 nearest = unprojection * vec4(0.0, 0.0, 1.0, 1.0);
	look_through(view, rows[0], rows[1], rows[3], -transpose(eye_from_tiles)[2], size, -nearest.z / nearest.w);
}

// The Compatibility renderer takes ALBEDO to linear light by a cubic, and back by a power. That darkens faint colours
// by up to 8/255, and with them all of a glow. This solves for the ALBEDO that comes out as `wanted`.
vec3 albedo_for(vec3 wanted) {
	vec3 linear = pow((wanted + 0.055) / 1.055, vec3(2.4));
	vec3 guess = max(wanted, vec3(0.05));
	for (int i = 0; i < 2; i++) {
		vec3 error = guess * (guess * (guess * 0.305306 + 0.682171) + 0.012523) - linear;
		guess -= error / (guess * (guess * 0.915918 + 1.364342) + 0.012523);
	}
	return guess;
}

void vertex() {
	Ribbon ribbon;
	View view;
	read_style(ribbon, guide_walk, !OUTPUT_IS_SRGB);
	look_with(view, VIEW_MATRIX * MODEL_MATRIX * guide_placement, PROJECTION_MATRIX, INV_PROJECTION_MATRIX, VIEWPORT_SIZE);
	GuideVertex made = guide_vertex(ribbon, view, VERTEX_ID / 6, corner_of(VERTEX_ID));
	POSITION = vec4(made.in_clip.xy, made.in_clip.z / 2.0, made.in_clip.z);
	guide_quad = VERTEX_ID / 6;
	guide_color = made.color;
	guide_place = made.place;
	guide_scales = made.scales;
}

void fragment() {
	mat4 eye_from_tiles = VIEW_MATRIX * MODEL_MATRIX * guide_placement;
	Ribbon ribbon;
	View view;
	read_style(ribbon, guide_walk, !OUTPUT_IS_SRGB);
	look_with(view, eye_from_tiles, PROJECTION_MATRIX, INV_PROJECTION_MATRIX, VIEWPORT_SIZE);
	vec2 ndc = (floor(SCREEN_UV * VIEWPORT_SIZE) + 0.5) / VIEWPORT_SIZE * 2.0 - 1.0;
	GuideFragment made = guide_fragment(ribbon, view, guide_quad, ndc, guide_color, guide_place, guide_scales);
	if (!made.is_drawn) {
		discard;
	}
#ifdef IS_HIDDEN
	made.color *= ribbon.show_hidden;
#endif
	vec4 projected = PROJECTION_MATRIX * eye_from_tiles * vec4(made.position, 1.0);
	DEPTH = (projected.z / projected.w - CLIP_SPACE_FAR) / (1.0 - CLIP_SPACE_FAR);
	ALBEDO = OUTPUT_IS_SRGB ? albedo_for(made.color.rgb) : made.color.rgb;
	ALPHA = made.color.a;
}
