#version 330 core

in vec3 direction;

// Square tiles in a row, with their colours already multiplied by their alpha.
uniform sampler2D skyImage;
uniform float seconds;
#ifdef DAYLIT
uniform vec3 zenithColor;
uniform vec3 sunColor;
uniform vec3 towardsSun;
#endif
#ifdef FOG
// Where the fog starts, and one over the distance in which it thickens.
uniform vec2 fogRange;
uniform vec3 fogColor;
#endif

out vec4 fragment;

// `place` runs from 0 to 1 over the tile. It keeps half a texel in, away from the next.
vec4 tile(float index, float count, vec2 place)
{
    float margin = 0.5 / float(textureSize(skyImage, 0).y);
    place = clamp(place, margin, 1.0 - margin);
    return texture(skyImage, vec2((index + place.x) / count, place.y));
}

vec3 gradient(vec3 horizon, vec3 zenith)
{
    float height = normalize(direction).y;
    return mix(horizon, height > 0.0 ? zenith : horizon * 0.5, sqrt(abs(height)));
}

void main()
{
    vec3 clear = gradient(vec3(0.76, 0.83, 0.90), vec3(0.33, 0.53, 0.82));
#if defined(EDITING)
    fragment = vec4(gradient(vec3(0.25, 0.28, 0.34), vec3(0.10, 0.12, 0.17)), 1.0);
#elif defined(CLOUDS)
    // A flattened dome.
    vec2 place = normalize(direction * vec3(1.0, 3.0, 1.0)).xz * 3.0;
    vec4 near = tile(1.0, 2.0, fract(place + seconds / 8.0));
    fragment = vec4(tile(0.0, 2.0, fract(place + seconds / 16.0)).rgb * (1.0 - near.a) + near.rgb, 1.0);
#elif defined(BOX)
    vec3 size = abs(direction);
    vec3 toward = direction / max(size.x, max(size.y, size.z));
    // The tile, then right and down on it.
    vec3 side = size.x >= max(size.y, size.z) ? vec3(toward.x > 0.0 ? 1.0 : 0.0, toward.z * toward.x, -toward.y)
                : size.y >= size.z            ? vec3(toward.y > 0.0 ? 2.0 : 3.0, toward.x, -toward.z * toward.y)
                                              : vec3(toward.z > 0.0 ? 5.0 : 4.0, -toward.x * toward.z, -toward.y);
    vec4 texel = tile(side.x, 6.0, side.yz * 0.5 + 0.5);
    fragment = vec4(clear * (1.0 - texel.a) + texel.rgb, 1.0);
#elif defined(DAYLIT)
    float sunwards = max(dot(normalize(direction), towardsSun), 0.0);
    float halo = sunwards * sunwards * sunwards;
    vec3 horizon = mix(zenithColor, vec3(1.0), 0.25) + sunColor * (0.2 + 0.3 * halo);
    halo *= halo * halo;
    fragment = vec4(gradient(horizon, zenithColor) + sunColor * (0.3 * halo * halo + smoothstep(0.9992, 0.9996, sunwards)), 1.0);
#else
    fragment = vec4(clear, 1.0);
#endif
#if defined(FOG) && !defined(EDITING)
    // The fog is a layer of this height, so it hides the horizon and thins out overhead.
    const float fogHeight = 768.0;
    float through = fogHeight / max(normalize(direction).y, 1e-4);
    float thickness = max(through - fogRange.x, 0.0) * fogRange.y;
    fragment.rgb = mix(min(fragment.rgb, 1.0), fogColor, 1.0 - 1.0 / (1.0 + thickness + 3.0 * thickness * thickness * thickness));
#endif
}
