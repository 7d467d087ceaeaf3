// The part of the stand-in that draws. It keeps what it is given, and counts what Unity would upload.
using System;
using System.Collections.Generic;

namespace UnityEngine.Rendering
{
    public enum IndexFormat { UInt16, UInt32 }
    public enum ShadowCastingMode { Off, On }
}

namespace UnityEngine
{
    public static class Uploads { public static int count; }

    public enum TextureFormat { RGBA32, RGBAFloat }
    public enum TextureWrapMode { Repeat }
    public enum FilterMode { Point, Bilinear }

    public struct Vector4
    {
        public float x, y, z, w;
        public Vector4(float x, float y, float z, float w) { this.x = x; this.y = y; this.z = z; this.w = w; }
        public static implicit operator Vector4(Vector3 v) => new Vector4(v.x, v.y, v.z, 0);
        public static implicit operator Vector3(Vector4 v) => new Vector3(v.x, v.y, v.z);
    }

    public struct Color32
    {
        public byte r, g, b, a;
        public Color32(byte r, byte g, byte b, byte a) { this.r = r; this.g = g; this.b = b; this.a = a; }
    }

    public struct Matrix4x4
    {
        readonly Vector3 x, y, z, origin;
        public Matrix4x4(Vector4 column0, Vector4 column1, Vector4 column2, Vector4 column3) { x = column0; y = column1; z = column2; origin = column3; }
        public Vector3 MultiplyPoint(Vector3 point) => x * point.x + y * point.y + z * point.z + origin;
    }

    public struct Bounds
    {
        public Bounds(Vector3 center, Vector3 size) { }
        public void Encapsulate(Vector3 point) { }
        public void Expand(float amount) { }
    }

    public class Shader : Object
    {
        public static Shader Find(string name) => new Shader { name = name };
        public static int PropertyToID(string name) => name.GetHashCode();
    }

    public class Material : Object
    {
        public Shader shader { get; }
        public Material(Shader shader) { this.shader = shader; }
    }

    public class Texture2D : Object
    {
        public Color[] pixels;
        public Texture2D(int width, int height, TextureFormat textureFormat, bool mipChain, bool linear) { Reinitialize(width, height); }
        public static Texture2D whiteTexture { get; } = new Texture2D(1, 1, TextureFormat.RGBAFloat, false, false);
        public Color32[] bytes = { new Color32(255, 100, 0, 51) };
        public int width => 1;
        public int height => 1;
        public FilterMode filterMode { get; set; }
        public TextureWrapMode wrapMode { get; set; }
        public Color32[] GetPixels32() => (Color32[])bytes.Clone();
        public void SetPixels32(Color32[] colors) => bytes = colors;
        public void Reinitialize(int width, int height) => pixels = new Color[width * height];
        public void SetPixels(Color[] colors) => Array.Copy(colors, pixels, Math.Max(colors.Length, pixels.Length));
        public void Apply(bool updateMipmaps) => Uploads.count++;
    }

    public class Mesh : Object
    {
        public Vector3[] vertices { get; set; }
        public int[] triangles { get; set; }
        public Rendering.IndexFormat indexFormat { get; set; }
        public void Clear() => Uploads.count++;
    }

    public class MaterialPropertyBlock
    {
        public readonly Dictionary<string, object> values = new Dictionary<string, object>();
        public Vector4 vector;
        public void SetTexture(string name, Texture2D value) => values[name] = value;
        public void SetMatrix(string name, Matrix4x4 value) => values[name] = value;
        public void SetVector(int nameID, Vector4 value) => vector = value;
    }

    public class Renderer
    {
        public MaterialPropertyBlock block;
        public bool enabled { get; set; }
        public Bounds bounds { get; set; }
        public Material sharedMaterial { get; set; }
        public Material[] sharedMaterials { get; set; }
        public Rendering.ShadowCastingMode shadowCastingMode { get; set; }
        public bool receiveShadows { get; set; }
        public string sortingLayerName { get; set; }
        public int sortingOrder { get; set; }
        public void SetPropertyBlock(MaterialPropertyBlock properties) => block = properties;
    }

    public class MeshRenderer : Renderer { }

    public class MeshFilter { public Mesh sharedMesh { get; set; } }
}
