# Ruby loads this through RUBYOPT. It follows RSpec and Minitest from inside their reporters, writes the same
# reports as report.py, and prints nothing. It requires no library, since Bundler may want another version.
module CentralBrainHooks
  FOLDER = File.dirname(__dir__)
  NAME = Module.instance_method(:name)
  @reporter = @path = @loading = nil

  class << self
    attr_accessor :loading

    def quietly
      yield
    rescue StandardError
      nil
    end

    def list(name)
      File.binread("#{FOLDER}/#{name}.list").force_encoding("UTF-8").split("\0")
    end

    def root
      @root ||= list("root").first
    end

    def relative(file)
      path = quietly { File.realpath(file) } || File.expand_path(file)
      path.start_with?("#{root}/") ? path[(root.size + 1)..-1] : nil
    end

    # The files to run, or nil for all. A part of the tests would fall short of the coverage that is asked for.
    def only
      @only ||= list("only").map { |name| name.split("::").first }
      @only unless @only.empty? || @path.nil? || defined?(::SimpleCov)
    end

    # From here on the environment is the user's own again, so a runner inside a test is left alone.
    def start(runner, reporter)
      return if @reporter
      @reporter, @runner, @process, @lines = reporter, runner, Process.pid, []
      list("variables").each_slice(2) do |name, added|
        next unless ENV[name]&.include?(added)
        rest = ENV[name].sub(/#{Regexp.escape(added)}[: ]?/, "")
        ENV[name] = rest.empty? ? nil : rest
      end
      return unless "#{File.realpath(Dir.pwd)}/".start_with?("#{root}/")
      File.write(@path = "#{FOLDER}/reports/ruby-#{@process}-#{Random.new_seed}", "")
    end

    def add(reporter, file, titles, status, message)
      return unless reporter.equal?(@reporter)
      # A description that RSpec makes up may hold an object's address, which no other run repeats.
      name = titles.join("::").scrub.gsub(/:0x\h{8,}/, "")
      fields = [file && relative(file), name, status, message.to_s[0, 8000]]
      @lines << "[#{fields.map { |field| json(field) }.join(",")}]\n"
    end

    def finish(reporter, selected)
      return unless @path && reporter.equal?(@reporter) && Process.pid == @process
      ending = %({"runner":"#{@runner}","selected":#{selected},"loaded":[]}\n)
      File.binwrite(@path, @lines.join + ending)
    end

    def json(text)
      return "null" unless text
      plain = text.dup.force_encoding("UTF-8").scrub
      %("#{plain.gsub(/["\\\x00-\x1f]/) { |character| format("\\u%04x", character.ord) }}")
    end
  end

  module RSpecReporter
    def start(*)
      CentralBrainHooks.quietly { CentralBrainHooks.start("rspec", self) }
      super
    end

    def example_finished(example)
      CentralBrainHooks.quietly do
        groups = example.example_group.parent_groups.reverse
        status = ::RSpec.configuration.dry_run? ? :pending : example.execution_result.status
        CentralBrainHooks.add(
          self, groups.first.metadata[:absolute_file_path], [*groups, example].map(&:description),
          status == :pending ? "skipped" : status.to_s, example.exception&.message
        )
      end
      super
    end

    def notify_non_example_exception(error, *)
      CentralBrainHooks.quietly do
        CentralBrainHooks.start("rspec", self)
        file = CentralBrainHooks.loading
        file = nil unless file && File.file?(file)
        CentralBrainHooks.add(self, file, file ? [] : ["RSpec"], "unbuilt", error.message)
      end
      super
    end

    def close(*)
      CentralBrainHooks.quietly { CentralBrainHooks.finish(self, !CentralBrainHooks.only.nil?) }
      super
    end
  end

  module RSpecConfiguration
    private def load_file_handling_errors(_, file)
      CentralBrainHooks.loading = file
      CentralBrainHooks.quietly { self.backtrace_exclusion_patterns |= [/_central_brain_hooks/] }
      super
    ensure
      CentralBrainHooks.loading = nil
    end
  end

  # Every file is still loaded, since one may define what another uses.
  module RSpecWorld
    def ordered_example_groups
      groups = super
      kept = CentralBrainHooks.quietly do
        CentralBrainHooks.start("rspec", ::RSpec.configuration.reporter)
        only = CentralBrainHooks.only
        only && groups.select { |group| only.include?(CentralBrainHooks.relative(group.metadata[:absolute_file_path])) }
      end
      kept || groups
    end
  end

  module MinitestReporter
    def start(*)
      CentralBrainHooks.quietly { CentralBrainHooks.start("minitest", self) }
      super
    end

    def record(result)
      CentralBrainHooks.quietly do
        status = result.skipped? ? "skipped" : result.passed? ? "passed" : "failed"
        # A spec is numbered by its place in the file, which a new one above it would change.
        titles = [result.klass, result.name.to_s.sub(/\Atest_\d{4}_/, "")]
        CentralBrainHooks.add(self, result.source_location.first, titles, status, result.failure&.message)
      end
      super
    end

    def report(*)
      CentralBrainHooks.quietly { CentralBrainHooks.finish(self, false) }
      super
    end
  end

  FOLLOWED = {
    "RSpec::Core::Reporter" => RSpecReporter,
    "RSpec::Core::Configuration" => RSpecConfiguration,
    "RSpec::Core::World" => RSpecWorld,
    "Minitest::CompositeReporter" => MinitestReporter,
  }.freeze

  TracePoint.new(:end) do |point|
    follower = FOLLOWED[NAME.bind(point.self).call]
    point.self.prepend(follower) if follower
  end.enable
end
