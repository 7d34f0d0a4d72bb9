<?php
// PHP runs this before each script, through PHP_INI_SCAN_DIR. It has PHPUnit write JUnit XML, and prints nothing.

namespace CentralBrainHooks;

// From here on the environment is the user's own again, so a runner inside a test is left alone.
function restore(array $variables)
{
    foreach ($variables as $name => list($added, $separator)) {
        if (strpos((string) getenv($name), $added) === false) {
            continue;
        }
        $rest = str_replace([$added . $separator, $separator . $added, $added], '', getenv($name));
        putenv($rest === '' ? $name : "$name=$rest");
        unset($_SERVER[$name], $_ENV[$name]);
        if ($rest !== '') {
            $_SERVER[$name] = $rest;
        }
    }
}

function option(string $names)
{
    return preg_match("~\n(?:$names)[\n=](.+)~", implode("\n", $_SERVER['argv']), $found) ? $found[1] : null;
}

// The XML that the check or its settings ask for. PHPUnit writes only one.
function own_log()
{
    if ($given = option('--log-junit')) {
        return $given[0] === '/' ? $given : getcwd() . "/$given";
    }
    $place = option('-c|--configuration') ?? '.';
    foreach ([$place, "$place/phpunit.xml", "$place/phpunit.dist.xml", "$place/phpunit.xml.dist"] as $file) {
        if (is_file($file)) {
            $settings = preg_replace('~<!--.*?-->~s', '', (string) @file_get_contents($file));
            $log = '~<(?:junit|log(?=[^>]*type=.junit))\s[^>]*?(?:outputFile|target)=["\']([^"\']+)~';
            if (!preg_match($log, $settings, $found) || in_array('--no-logging', $_SERVER['argv'], true)) {
                return null;
            }
            return $found[1][0] === '/' ? $found[1] : dirname(realpath($file)) . "/$found[1]";
        }
    }
    return null;
}

function follow(string $folder)
{
    $request = json_decode((string) @file_get_contents("$folder/request.json"), true);
    restore($request['variables'] ?? []);
    if (!$request || strpos(realpath('.') . '/', "$request[root]/") !== 0) {
        return;
    }
    $report = "$folder/xml/" . uniqid((string) getmypid(), true) . '.xml';
    if (!$own = own_log()) {
        array_splice($_SERVER['argv'], 1, 0, ['--log-junit', $report]);
        $_SERVER['argc'] += 2;
        return;
    }
    $began = time();
    register_shutdown_function(static function () use ($own, $report, $began) {
        clearstatcache();
        if (is_file($own) && filemtime($own) >= $began) {
            @copy($own, $report);
        }
    });
}

// The file that this one has taken the place of.
function hidden_file()
{
    $hidden = '';
    foreach (array_merge([php_ini_loaded_file()], explode(',', (string) php_ini_scanned_files())) as $file) {
        if (is_file($file = trim((string) $file)) && dirname($file) !== __DIR__) {
            $hidden = @parse_ini_file($file)['auto_prepend_file'] ?? $hidden;
        }
    }
    return $hidden;
}

if (preg_match('~(^|/)(simple-)?phpunit[\d.-]*(\.phar)?$~', $_SERVER['argv'][0] ?? '')) {
    follow(dirname(__DIR__));
}
if (hidden_file()) {
    require hidden_file();
}
