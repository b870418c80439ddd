// .ci/run copies this beside the packages that it installs.
import js from "@eslint/js";

export default [
    js.configs.recommended,
    {
        languageOptions: { sourceType: "script" },
        rules: {
            "no-undef": "off", // the files share one scope, which tsc checks
            "no-eval": "error",
            "no-var": "error",
            "prefer-const": "error",
            curly: "error",
            eqeqeq: "error",
            "max-len": ["error", 100],
            "no-restricted-properties": [
                "error",
                ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
                    property,
                    message: "Bots' names and output must stay text.",
                })),
            ],
        },
    },
];
