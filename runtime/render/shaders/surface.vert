#version 330 core

in vec3 vertexPosition;
in vec2 vertexUv;
in vec2 vertexLightUv;
in vec4 vertexColor;
// Bytes: the layer, the unlit shade, the grid's axis with the setback, and the waves.
in vec4 vertexStyle;

uniform mat4 modelMatrix;
uniform mat4 viewProjectionMatrix;
uniform vec3 eyePosition;
uniform float depthScale;

#ifdef SLOPES
#define EDITING
out vec3 fromEye;
#endif

out vec2 uv;
out vec4 color;
flat out float layer;
#ifdef LIT
out vec2 lightUv;
#endif
#ifdef EDITING
out vec2 planar;
flat out float hasGrid;
#endif
#ifndef SOLID
flat out float waves;
#endif
#ifdef FOG
// Where the fog starts, and one over the distance in which it thickens.
uniform vec2 fogRange;
uniform vec3 fogColor;
out float fog;
// Passed on, since a software renderer reads an input faster than a uniform.
flat out vec3 fogTint;
#endif

void main()
{
    int gridAndSetback = int(vertexStyle.z * 255.0 + 0.5);
    uv = vertexUv;
    layer = round(vertexStyle.x * 255.0);
#ifdef LIT
    lightUv = vertexLightUv;
    color = vec4(vertexColor.rgb * 2.0 * mix(vertexStyle.y, 1.0, 0.5), vertexColor.a);
#else
    color = vec4(vertexColor.rgb * vertexStyle.y, vertexColor.a);
#endif
#ifdef EDITING
    int axis = gridAndSetback & 3;
    planar = axis == 1 ? vertexPosition.xz : (axis == 0 ? vertexPosition.zy : vertexPosition.xy);
    hasGrid = float(axis < 3);
#endif
#ifndef SOLID
    waves = vertexStyle.w;
#endif
    vec3 position = (modelMatrix * vec4(vertexPosition, 1.0)).xyz;
#ifdef SLOPES
    fromEye = position - eyePosition;
#endif
    float scale = depthScale + 0.0003 * float(gridAndSetback >> 2);
    gl_Position = viewProjectionMatrix * vec4(eyePosition + (position - eyePosition) * scale, 1.0);
#ifdef FOG
    fog = (gl_Position.w - fogRange.x) * fogRange.y;
    fogTint = fogColor;
#endif
}
