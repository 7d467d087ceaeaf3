namespace Wayline
{
    using UnityEngine;
    using UnityEngine.Rendering;

    /// <summary>The mesh and the textures that draw a line. Its points go to the GPU once; eating changes one uniform.</summary>
    sealed class Ribbon
    {
        // The width of the texture of points, and the segments that share a box on the screen. The shader has the same.
        const int PointsInRow = 256, Run = 8;
        static readonly int[] Corners = { 0, 1, 2, 2, 1, 3 };
        static readonly int WalkId = Shader.PropertyToID("_GuideWalk");

        readonly MeshRenderer _renderer;
        readonly MaterialPropertyBlock _properties = new MaterialPropertyBlock();
        // Quads with no data of their own. The shader places them.
        readonly Mesh _mesh = new Mesh { hideFlags = HideFlags.HideAndDontSave };
        readonly Texture2D _style = NewTable(StyleTable.MaxKeys, StyleTable.Rows), _points = NewTable(PointsInRow, 1);
        Texture2D _picture;
        Color[] _packed = new Color[PointsInRow];
        int _quadCount;

        public Ribbon(MeshFilter filter, MeshRenderer renderer)
        {
            filter.sharedMesh = _mesh;
            _renderer = renderer;
            renderer.shadowCastingMode = ShadowCastingMode.Off;
            renderer.receiveShadows = false;
        }

        public void SetStyle(GuideLineSettings settings)
        {
            _style.SetPixels(StyleTable.Make(settings));
            _style.Apply(false);
            _properties.SetTexture("_GuideStyle", _style);
            Discard(_picture);
            _picture = settings.texture != null ? Premultiplied(settings.texture) : null;
            _properties.SetTexture("_GuidePicture", _picture != null ? _picture : Texture2D.whiteTexture);
            _renderer.sharedMaterials =
                settings.showHidden > 0f ? new[] { settings.material, settings.hiddenMaterial } : new[] { settings.material };
        }

        public void SetLine(Core.Line line, Placement placement, GuideLineSettings settings)
        {
            _renderer.enabled = line.Count > 1;
            if (line.Count < 2) return;
            if (line.Count > _packed.Length)
            {
                _packed = new Color[Mathf.NextPowerOfTwo(line.Count)];
                _points.Reinitialize(PointsInRow, _packed.Length / PointsInRow);
            }
            // Points count from the first, so that they are exact far from the origin.
            Vector3 first = placement.ToWorld(line.x[0], line.height[0], line.y[0]);
            var bounds = new Bounds(first, Vector3.zero);
            for (int i = 0; i < line.Count; i++)
            {
                float x = (float)(line.x[i] - line.x[0]), y = (float)(line.y[i] - line.y[0]);
                _packed[i] = new Color(x, (float)(line.height[i] - line.height[0]), y, (float)line.distance[i]);
                bounds.Encapsulate(placement.ToWorld(line.x[i], line.height[i], line.y[i]));
            }
            _points.SetPixels(_packed);
            _points.Apply(false);
            _properties.SetTexture("_GuidePoints", _points);
            var origin = new Vector4(first.x, first.y, first.z, 1f);
            _properties.SetMatrix("_GuidePlacement", new Matrix4x4(placement.across, placement.up, placement.down, origin));
            FitMesh(line.Count / Run + 1 + (settings.draw == GuideLineSettings.Draw.Strip ? line.Count : 0));
            // There is room for an arrowhead, a chevron and the glow.
            float margin = 3f * StyleTable.GreatestWidth(settings) + settings.period + 1f;
            bounds.Expand(2f * margin * Mathf.Max(placement.across.magnitude, placement.down.magnitude));
            _renderer.bounds = bounds;
        }

        /// <summary>Shows `line` from `eaten` tiles on, with its pattern moved on by `flowed` tiles.</summary>
        public void SetWalk(Core.Line line, double eaten, float flowed)
        {
            _properties.SetVector(WalkId, new Vector4((float)eaten, flowed, line.SegmentAt(eaten), line.Count - 1));
            _renderer.SetPropertyBlock(_properties);
        }

        public void Release()
        {
            _renderer.enabled = false;
            foreach (Object owned in new Object[] { _mesh, _style, _points, _picture }) Discard(owned);
        }

        void FitMesh(int quads)
        {
            if (quads <= _quadCount && 8 * quads > _quadCount) return;
            _quadCount = Mathf.NextPowerOfTwo(quads);
            var vertices = new Vector3[4 * _quadCount];
            var triangles = new int[6 * _quadCount];
            for (int i = 0; i < vertices.Length; i++) vertices[i] = new Vector3(i / 4, i % 4, 0f);
            for (int i = 0; i < triangles.Length; i++) triangles[i] = i / 6 * 4 + Corners[i % 6];
            _mesh.Clear();
            _mesh.indexFormat = vertices.Length > ushort.MaxValue ? IndexFormat.UInt32 : IndexFormat.UInt16;
            _mesh.vertices = vertices;
            _mesh.triangles = triangles;
        }

        static void Discard(Object owned)
        {
            if (owned == null) return;
            if (Application.isPlaying) Object.Destroy(owned); else Object.DestroyImmediate(owned);
        }

        // Filtering straight alpha would bleed the colour of empty texels into the line. The copy is marked as linear,
        // so that the shader gets its sRGB numbers as they are.
        static Texture2D Premultiplied(Texture2D texture)
        {
            Color32[] texels = texture.GetPixels32();
            for (int i = 0; i < texels.Length; i++)
            {
                Color32 texel = texels[i];
                texels[i] = new Color32(Scaled(texel.r, texel.a), Scaled(texel.g, texel.a), Scaled(texel.b, texel.a), texel.a);
            }
            var copy = new Texture2D(texture.width, texture.height, TextureFormat.RGBA32, true, true)
            {
                filterMode = FilterMode.Bilinear,
                wrapMode = TextureWrapMode.Repeat,
                hideFlags = HideFlags.HideAndDontSave,
            };
            copy.SetPixels32(texels);
            copy.Apply(true);
            return copy;
        }

        static byte Scaled(byte channel, byte alpha) { return (byte)((channel * alpha + 127) / 255); }

        static Texture2D NewTable(int width, int height)
        {
            return new Texture2D(width, height, TextureFormat.RGBAFloat, false, true)
            {
                filterMode = FilterMode.Point,
                hideFlags = HideFlags.HideAndDontSave,
            };
        }
    }
}
