package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// TOML decodes a file's text strictly. An error has the line, and ends with the given
// description of the keys.
func TOML(text []byte, name string, v any, keys string) error {
	err := toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(v)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ := unknown.Errors[0].Position()
		return fmt.Errorf("%s:%d: there is no key %q; %s", name, line, strings.Join(unknown.Errors[0].Key(), "."), keys)
	}
	if wrong, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := wrong.Position()
		cause := strings.TrimPrefix(wrong.Error(), "toml: ")
		if strings.Contains(cause, "struct field") {
			cause = "the value has the wrong type" // without the names of our Go types
		}
		return fmt.Errorf("%s:%d: %s; %s", name, line, cause, keys)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}
