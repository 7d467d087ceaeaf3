// The parts of the line that lie behind something, for `show_hidden`.
shader_type spatial;
render_mode unshaded, blend_premul_alpha, cull_disabled, depth_draw_never, depth_test_inverted, fog_disabled;

#define IS_HIDDEN
#include "line_3d.gdshaderinc"
